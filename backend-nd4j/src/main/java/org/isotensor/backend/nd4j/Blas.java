package org.isotensor.backend.nd4j;

import static org.bytedeco.openblas.global.openblas_nolapack.CblasNoTrans;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasRowMajor;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasTrans;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dasum;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dgemm;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_sasum;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_sgemm;

import java.util.List;
import org.bytedeco.javacpp.DoublePointer;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.javacpp.Pointer;
import org.isotensor.DType;

/** What runs in ND4J's BLAS. */
final class Blas {
  private Blas() {}

  /** Either float operand may be a view of dense matrices with its last two axes swapped. */
  static View matmul(Call c, View a, View b) {
    if (!a.dtype.isFloat()) {
      return integerMatmul(c, a, b);
    }
    View z = c.allocate(a.dtype, a.dims[0], a.dims[1], b.dims[2]);
    // ND4J's batched matmul is a plain triple loop, so each matrix goes to its BLAS, as in gemm.
    for (long i = 0; i < a.dims[0]; i++) {
      multiply(matrix(a, i), a.strides[2] != 1, matrix(b, i), b.strides[2] != 1, matrix(z, i));
    }
    return z;
  }

  private static View integerMatmul(Call c, View a, View b) {
    long[] dims = {a.dims[0], a.dims[1], b.dims[2]};
    if (c.records.admit("matmul", a, b)) {
      View z = c.allocate(a.dtype, dims);
      NamedOp.run("matmul", List.of(a, b), z);
      return z;
    }
    View z = c.repeat(c.scalar(a.dtype, 0), dims);
    for (long i = 0; i < a.dims[2]; i++) {
      try (Call term = c.nested()) {
        View column = a.permute(0, 2, 1).slice(i, 1, 1).permute(0, 2, 1);
        View product = term.copy(column.broadcast(dims));
        Pairwise.MUL.run(product, term.copy(b.slice(i, 1, 1).broadcast(dims)), product);
        Pairwise.ADD.run(z, product, z);
      }
    }
    return z;
  }

  /** Searches a dense view by its sum of magnitudes, which is far faster than ND4J's isNaN. */
  static boolean hasNan(View x) {
    Pointer start = Native.pointer(x.address());
    return switch (x.dtype) {
      case FLOAT32 -> Float.isNaN(cblas_sasum((int) x.size(), new FloatPointer(start), 1));
      case FLOAT64 -> Double.isNaN(cblas_dasum((int) x.size(), new DoublePointer(start), 1));
      case INT32, INT64, BOOL -> false;
    };
  }

  static View matrix(View batch, long index) {
    return batch.part(index * batch.strides[0], batch.dims[1], batch.dims[2]);
  }

  /** Multiplies dense float matrices. */
  static void multiply(View a, View b, View z) {
    multiply(a, false, b, false, z);
  }

  /** As above, where a swapped matrix has its elements in column-major order. */
  private static void multiply(View a, boolean aSwapped, View b, boolean bSwapped, View z) {
    int m = (int) a.dims[0];
    int k = (int) a.dims[1];
    int n = (int) b.dims[1];
    Pointer left = Native.pointer(a.address());
    Pointer right = Native.pointer(b.address());
    Pointer result = Native.pointer(z.address());
    if (a.dtype == DType.FLOAT32) {
      cblas_sgemm(
          CblasRowMajor,
          aSwapped ? CblasTrans : CblasNoTrans,
          bSwapped ? CblasTrans : CblasNoTrans,
          m,
          n,
          k,
          1,
          new FloatPointer(left),
          aSwapped ? m : k,
          new FloatPointer(right),
          bSwapped ? k : n,
          0,
          new FloatPointer(result),
          n);
    } else {
      cblas_dgemm(
          CblasRowMajor,
          aSwapped ? CblasTrans : CblasNoTrans,
          bSwapped ? CblasTrans : CblasNoTrans,
          m,
          n,
          k,
          1,
          new DoublePointer(left),
          aSwapped ? m : k,
          new DoublePointer(right),
          bSwapped ? k : n,
          0,
          new DoublePointer(result),
          n);
    }
  }
}

package org.isotensor.backend.nd4j;

import static org.bytedeco.openblas.global.openblas_nolapack.CblasColMajor;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasNoTrans;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasRowMajor;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasTrans;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dasum;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dgemm;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dgemv;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_sasum;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_sgemm;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_sgemv;

import java.util.Arrays;
import java.util.List;
import org.bytedeco.javacpp.DoublePointer;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.javacpp.Pointer;
import org.isotensor.spi.Matrices;

/** What runs in ND4J's BLAS. */
final class Blas {
  private Blas() {}

  /** Float operands may be any views whose rows or columns are dense. */
  static View matmul(Call c, View a, View b) {
    if (!a.dtype.isFloat()) {
      return integerMatmul(c, a, b);
    }
    View z = c.allocate(a.dtype, a.dims[0], a.dims[1], b.dims[2]);
    // ND4J's batched matmul is a plain triple loop, so each matrix goes to its BLAS, as in gemm.
    for (long i = 0; i < a.dims[0]; i++) {
      multiply(matrix(a, i), matrix(b, i), matrix(z, i));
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
      case FLOAT16, BFLOAT16, INT8, UINT8 -> throw Native.noKernel(x.dtype);
    };
  }

  private static View matrix(View batch, long index) {
    return batch.strided(
        index * batch.strides[0],
        Arrays.copyOfRange(batch.dims, 1, 3),
        Arrays.copyOfRange(batch.strides, 1, 3));
  }

  /** Returns a view of matrices that lie in a dense source. */
  static View matrices(View source, Matrices layout) {
    long[] strides = {
      layout.batchStride(),
      layout.columnMajor() ? 1 : layout.pitch(),
      layout.columnMajor() ? layout.pitch() : 1
    };
    return source.strided(layout.offset(), layout.shape().toLongArray(), strides);
  }

  /** Multiplies float matrices whose rows or columns are dense, into a dense one. */
  private static void multiply(View a, View b, View z) {
    // gemm packs its operands first, which takes longer than a whole product with one vector.
    if (a.dims[0] == 1) {
      multiplyVector(b.permute(1, 0), a.permute(1, 0), z);
    } else if (b.dims[1] == 1) {
      multiplyVector(a, b, z);
    } else {
      multiplyMatrices(a, b, z);
    }
  }

  private static void multiplyVector(View a, View column, View z) {
    int order = isColumnMajor(a) ? CblasColMajor : CblasRowMajor;
    int m = (int) a.dims[0];
    int k = (int) a.dims[1];
    int step = (int) column.strides[0];
    Pointer matrix = Native.pointer(a.address());
    Pointer x = Native.pointer(column.address());
    // gemv scales what was there by 0, and some of its kernels so keep a NaN.
    Pointer y = Pointer.memset(Native.pointer(z.address()), 0, (long) m * a.dtype.byteSize());
    switch (a.dtype) {
      case FLOAT32 ->
          cblas_sgemv(
              order,
              CblasNoTrans,
              m,
              k,
              1,
              new FloatPointer(matrix),
              pitch(a),
              new FloatPointer(x),
              step,
              1,
              new FloatPointer(y),
              1);
      case FLOAT64 ->
          cblas_dgemv(
              order,
              CblasNoTrans,
              m,
              k,
              1,
              new DoublePointer(matrix),
              pitch(a),
              new DoublePointer(x),
              step,
              1,
              new DoublePointer(y),
              1);
      default -> throw Native.noKernel(a.dtype);
    }
  }

  private static void multiplyMatrices(View a, View b, View z) {
    int m = (int) a.dims[0];
    int k = (int) a.dims[1];
    int n = (int) b.dims[1];
    int aOrder = isColumnMajor(a) ? CblasTrans : CblasNoTrans;
    int bOrder = isColumnMajor(b) ? CblasTrans : CblasNoTrans;
    Pointer left = Native.pointer(a.address());
    Pointer right = Native.pointer(b.address());
    Pointer result = Native.pointer(z.address());
    switch (a.dtype) {
      case FLOAT32 ->
          cblas_sgemm(
              CblasRowMajor,
              aOrder,
              bOrder,
              m,
              n,
              k,
              1,
              new FloatPointer(left),
              pitch(a),
              new FloatPointer(right),
              pitch(b),
              0,
              new FloatPointer(result),
              n);
      case FLOAT64 ->
          cblas_dgemm(
              CblasRowMajor,
              aOrder,
              bOrder,
              m,
              n,
              k,
              1,
              new DoublePointer(left),
              pitch(a),
              new DoublePointer(right),
              pitch(b),
              0,
              new DoublePointer(result),
              n);
      default -> throw Native.noKernel(a.dtype);
    }
  }

  private static boolean isColumnMajor(View matrix) {
    return matrix.strides[1] != 1;
  }

  /** A single line has any stride, but BLAS wants one of at least its length. */
  private static int pitch(View matrix) {
    int lines = isColumnMajor(matrix) ? 1 : 0;
    return (int) Math.max(matrix.strides[lines], matrix.dims[1 - lines]);
  }
}

package com.example.ojalgo;

import java.util.Arrays;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.spi.Operand;
import org.ojalgo.array.DenseArray;
import org.ojalgo.matrix.store.MatrixStore;
import org.ojalgo.matrix.store.R064Store;

/**
 * Runs the two operations that ojAlgo has in ojAlgo, and returns null for the calls that it cannot
 * answer correctly. Its matrices compute in double, which rules out integers.
 */
final class OjAlgoMatrixEngine extends OjAlgoEngine {
  /** With the axes reversed ojAlgo sees each matrix transposed, and (AB)' is B'A'. */
  @Override
  public Handle matmul(Operand<Handle> a, Operand<Handle> b, Shape result) {
    if (!a.dtype().isFloat()) {
      return null;
    }
    return collect(a.dtype(), result, index -> matrix(b, index).multiply(matrix(a, index)));
  }

  /** ojAlgo swaps its first two axes, which are the tensor's last two. */
  @Override
  public Handle transpose(Operand<Handle> x, int[] permutation, Shape result) {
    if (!x.dtype().isFloat() || !swapsLastTwo(permutation) || hasFloatNaN(x.handle())) {
      return null;
    }
    return collect(x.dtype(), result, index -> matrix(x, index).transpose());
  }

  /** Takes the shape from the operand: after a reshape, the handle still has its first one. */
  private static MatrixStore<Double> matrix(Operand<Handle> x, long index) {
    long[] dims = x.shape().toColumnMajor().toLongArray();
    R064Store matrix = R064Store.FACTORY.make(dims[0], dims[1]);
    for (long i = 0; i < matrix.count(); i++) {
      matrix.set(i, x.handle().array().doubleValue(index * matrix.count() + i));
    }
    return matrix;
  }

  /** Stacks matrices into a new tensor, which it frees if one of them fails. */
  private Handle collect(DType dtype, Shape shape, LongFunction<MatrixStore<Double>> matrices) {
    Handle handle = allocate(dtype, shape);
    try {
      long size = shape.dim(-1) * shape.dim(-2);
      for (long index = 0; index < shape.size() / size; index++) {
        MatrixStore<Double> matrix = matrices.apply(index);
        for (long i = 0; i < size; i++) {
          handle.array().set(index * size + i, matrix.doubleValue(i));
        }
      }
      return handle;
    } catch (RuntimeException | Error e) {
      release(handle);
      throw e;
    }
  }

  private static boolean swapsLastTwo(int[] permutation) {
    int rank = permutation.length;
    int[] swap = new int[rank];
    Arrays.setAll(swap, axis -> axis < rank - 2 ? axis : 2 * rank - 3 - axis);
    return Arrays.equals(permutation, swap);
  }

  /** A copy must keep every bit, and the way through a double changes a signalling float NaN. */
  private static boolean hasFloatNaN(Handle handle) {
    DenseArray<Double> array = handle.array();
    return handle.dtype() == DType.FLOAT32
        && LongStream.range(0, array.count()).anyMatch(i -> Float.isNaN(array.floatValue(i)));
  }
}

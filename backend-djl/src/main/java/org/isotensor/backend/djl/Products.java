package org.isotensor.backend.djl;

import static org.isotensor.backend.djl.DjlTensor.input;

import ai.djl.pytorch.engine.PtNDArray;
import ai.djl.pytorch.jni.JniUtils;
import org.isotensor.Shape;
import org.isotensor.spi.Matrices;
import org.isotensor.spi.Operand;
import org.jspecify.annotations.Nullable;

/** Batched matrix products. */
interface Products extends DjlKernels {
  int MOST_THIN_ROWS = 4;
  int LEAST_SHARED_WEIGHTS = 1 << 18;

  @Override
  default DjlTensor matmul(Operand<DjlTensor> a, Operand<DjlTensor> b, Shape result) {
    return compute(a.dtype(), s -> JniUtils.bmm(input(a), input(b)));
  }

  @Override
  default DjlTensor transposedMatmul(
      Operand<DjlTensor> a, Operand<DjlTensor> b, boolean left, Shape result) {
    return compute(
        a.dtype(),
        s ->
            left
                ? JniUtils.bmm(JniUtils.transpose(input(a), 1, 2), input(b))
                : timesTransposed(s, a, b));
  }

  @Override
  default @Nullable DjlTensor stridedMatmul(
      Operand<DjlTensor> a, Matrices inA, Operand<DjlTensor> b, Matrices inB, Shape result) {
    return attempt(
        a.dtype(),
        s -> {
          PtNDArray left = view(a, inA);
          PtNDArray right = view(b, inB);
          return left == null || right == null ? null : JniUtils.bmm(left, right);
        });
  }

  @Override
  default @Nullable DjlTensor linear(
      Operand<DjlTensor> x, Operand<DjlTensor> weights, Operand<DjlTensor> bias, Shape result) {
    return isThin(result.dim(0), weights)
        ? null
        : compute(x.dtype(), s -> JniUtils.linear(input(x), input(weights), input(bias)));
  }

  /**
   * MKL can leave a product with few rows to one thread, which cannot draw the weights from memory
   * as fast as several do. It spreads a batch, though, so each thread gets a part of the weights.
   */
  private static PtNDArray timesTransposed(Steps s, Operand<DjlTensor> a, Operand<DjlTensor> b) {
    long rows = a.shape().dim(1);
    long columns = b.shape().dim(1);
    long depth = b.shape().dim(2);
    long parts = a.shape().dim(0) == 1 && isThin(rows, b) ? partsOf(columns) : 1;
    if (parts == 1) {
      return JniUtils.bmm(input(a), JniUtils.transpose(input(b), 1, 2));
    }
    PtNDArray repeated =
        JniUtils.broadcast(
            JniUtils.transpose(input(a), 1, 2), new ai.djl.ndarray.types.Shape(parts, depth, rows));
    PtNDArray turned = JniUtils.bmm(Steps.reshape(input(b), parts, -1, depth), repeated);
    if (rows == 1) {
      return Steps.reshape(turned, 1, 1, columns);
    }
    PtNDArray view = JniUtils.transpose(Steps.reshape(turned, columns, rows), 0, 1);
    return s.copy(view, a.dtype(), 1, rows, columns);
  }

  static boolean isThin(long rows, Operand<DjlTensor> weights) {
    return rows <= MOST_THIN_ROWS && weights.shape().size() >= LEAST_SHARED_WEIGHTS;
  }

  /** Returns the largest number of equal parts for which there are threads. */
  static long partsOf(long length) {
    long parts = JniUtils.getNumThreads();
    while (length % parts != 0) {
      parts--;
    }
    return parts;
  }

  /**
   * DJL cannot set strides, so this cuts the matrices out of a box, or returns null if none fits.
   */
  private static @Nullable PtNDArray view(Operand<DjlTensor> source, Matrices layout) {
    long size = source.shape().size();
    long count = layout.batchStride() == 0 ? 1 : layout.shape().dim(0);
    long lines = layout.shape().dim(layout.columnMajor() ? 2 : 1);
    long length = layout.shape().dim(layout.columnMajor() ? 1 : 2);
    long matrixStride = count == 1 ? size : layout.batchStride();
    long lineStride = lines == 1 ? size : layout.pitch();
    boolean isInterleaved = lineStride > matrixStride;
    long outer = Math.max(matrixStride, lineStride);
    long inner = Math.min(matrixStride, lineStride);
    if (size % outer != 0 || outer % inner != 0) {
      return null;
    }
    long[] box = {size / outer, outer / inner, inner};
    long[] starts = {
      layout.offset() / outer, layout.offset() % outer / inner, layout.offset() % inner
    };
    long[] taken = {isInterleaved ? lines : count, isInterleaved ? count : lines, length};
    PtNDArray view = Steps.reshape(input(source), box);
    for (int axis = 0; axis < box.length; axis++) {
      if (starts[axis] + taken[axis] > box[axis]) {
        return null;
      } else if (taken[axis] < box[axis]) {
        view = JniUtils.slice(view, axis, starts[axis], starts[axis] + taken[axis], 1);
      }
    }
    view = isInterleaved ? JniUtils.transpose(view, 0, 1) : view;
    view = layout.columnMajor() ? JniUtils.transpose(view, 1, 2) : view;
    return count == layout.shape().dim(0)
        ? view
        : JniUtils.broadcast(view, new ai.djl.ndarray.types.Shape(layout.shape().toLongArray()));
  }
}

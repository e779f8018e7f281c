package org.isotensor.backend.djl;

import static org.isotensor.backend.djl.DjlTensor.input;
import static org.isotensor.backend.djl.DjlTensor.typeOf;

import ai.djl.ndarray.NDScope;
import ai.djl.pytorch.engine.PtNDArray;
import ai.djl.pytorch.jni.JniUtils;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Window;
import org.isotensor.spi.Operand;
import org.jspecify.annotations.Nullable;

/** Matrix products, softmax, and the kernels that slide a window over images. */
interface Layers extends DjlKernels {
  /** The most float32 terms that one accumulator can add within 1e-5 of their magnitudes. */
  int SAFE_TERMS = 128;

  /** The fewest accumulators that PyTorch spreads a contiguous row over. */
  int ROW_LANES = 8;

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
                : JniUtils.bmm(input(a), JniUtils.transpose(input(b), 1, 2)));
  }

  @Override
  default DjlTensor softmax(Operand<DjlTensor> x) {
    return alongRows(
        x,
        rows -> {
          PtNDArray y = JniUtils.softmax(rows, 1, typeOf(x.dtype()));
          return drifts(x) ? y.divi(total(y)) : y;
        });
  }

  @Override
  default DjlTensor logSoftmax(Operand<DjlTensor> x) {
    return alongRows(
        x,
        rows -> {
          PtNDArray y = JniUtils.logSoftmax(rows, 1, typeOf(x.dtype()));
          return drifts(x) ? y.subi(total(y.exp()).log()) : y;
        });
  }

  @Override
  default @Nullable DjlTensor conv2d(
      Operand<DjlTensor> images, Operand<DjlTensor> kernel, Window window, Shape result) {
    // oneDNN skips the padding, whose zeros must turn an infinite weight into NaN.
    if ((window.paddingY() > 0 || window.paddingX() > 0) && !isFinite(kernel)) {
      return null;
    }
    var padding = pair(window.paddingY(), window.paddingX());
    var dilation = pair(window.dilationY(), window.dilationX());
    return overImages(
        images,
        result,
        x -> JniUtils.convolution(x, input(kernel), null, stride(window), padding, dilation, 1));
  }

  @Override
  default DjlTensor maxPool2d(Operand<DjlTensor> images, Window window, Shape result) {
    return overImages(
        images, result, x -> JniUtils.maxPool(x, size(window), stride(window), pair(0, 0), false));
  }

  @Override
  default DjlTensor avgPool2d(Operand<DjlTensor> images, Window window, Shape result) {
    return overImages(
        images,
        result,
        x -> JniUtils.avgPool(x, size(window), stride(window), pair(0, 0), false, true));
  }

  @Override
  default DjlTensor im2col(Operand<DjlTensor> images, Window window, Shape result) {
    return compute(
        images.dtype(),
        s -> {
          PtNDArray columns = s.full(images.dtype(), 0, result.toLongArray());
          forEachTap(
              input(images), columns, window, (pixels, entries) -> Steps.assign(entries, pixels));
          return columns;
        });
  }

  @Override
  default DjlTensor col2im(Operand<DjlTensor> columns, Window window, Shape result) {
    return compute(
        columns.dtype(),
        s -> {
          PtNDArray images = s.full(columns.dtype(), 0, result.toLongArray());
          forEachTap(images, input(columns), window, JniUtils::addi);
          return images;
        });
  }

  /**
   * Unlike sum, both softmaxes add float32 in sequence, so a long axis must be normalised again.
   */
  private static boolean drifts(Operand<DjlTensor> x) {
    int accumulators = x.shape().dim(2) == 1 ? ROW_LANES : 1;
    return x.dtype() == DType.FLOAT32 && x.shape().dim(1) > (long) SAFE_TERMS * accumulators;
  }

  private boolean isFinite(Operand<DjlTensor> x) {
    DjlTensor sum = compute(x.dtype(), s -> JniUtils.sum(input(x)));
    try {
      return Double.isFinite(sum.elements().get(0).doubleValue());
    } finally {
      sum.array().close();
    }
  }

  private static PtNDArray total(PtNDArray x) {
    return JniUtils.sum(x, new long[] {1}, true);
  }

  /** Softmax is several times faster along the last axis, which a trailing axis of 1 hides. */
  private DjlTensor alongRows(Operand<DjlTensor> x, UnaryOperator<PtNDArray> kernel) {
    long[] dims = x.shape().toLongArray();
    return compute(
        x.dtype(),
        s ->
            dims[2] == 1
                ? Steps.reshape(kernel.apply(Steps.reshape(input(x), dims[0], dims[1])), dims)
                : kernel.apply(input(x)));
  }

  /** PyTorch may store the result with its channels last; flattening copies it only then. */
  private DjlTensor overImages(
      Operand<DjlTensor> images, Shape result, UnaryOperator<PtNDArray> kernel) {
    return compute(
        images.dtype(),
        s ->
            Steps.reshape(
                Steps.reshape(kernel.apply(input(images)), result.size()), result.toLongArray()));
  }

  /**
   * DJL has no im2col: this pairs views of the pixels that a tap reads and of their column entries.
   */
  private static void forEachTap(
      PtNDArray images, PtNDArray columns, Window window, BiConsumer<PtNDArray, PtNDArray> action) {
    long[] dims = images.getShape().getShape();
    long rows = window.outputHeight(dims[2]);
    long perRow = window.outputWidth(dims[3]);
    PtNDArray taps =
        Steps.reshape(columns, dims[0] * dims[1], window.height(), window.width(), rows, perRow);
    PtNDArray planes = Steps.reshape(images, dims[0] * dims[1], 1, 1, dims[2], dims[3]);
    long[] strides = {1, 1, 1, window.strideY(), window.strideX()};
    long[] ones = {1, 1, 1, 1, 1};
    long all = dims[0] * dims[1];
    for (long i = 0; i < window.height(); i++) {
      Span y = Span.of(i * window.dilationY() - window.paddingY(), window.strideY(), rows, dims[2]);
      for (long j = 0; j < window.width() && y.first() < y.end(); j++) {
        Span x =
            Span.of(j * window.dilationX() - window.paddingX(), window.strideX(), perRow, dims[3]);
        if (x.first() < x.end()) {
          try (NDScope views = new NDScope()) {
            long[] firstPixel = {0, 0, 0, y.firstPixel(), x.firstPixel()};
            long[] endPixel = {all, 1, 1, y.endPixel(), x.endPixel()};
            long[] firstEntry = {0, i, j, y.first(), x.first()};
            long[] endEntry = {all, i + 1, j + 1, y.end(), x.end()};
            action.accept(
                JniUtils.index(planes, firstPixel, endPixel, strides, planes.getManager()),
                JniUtils.index(taps, firstEntry, endEntry, ones, taps.getManager()));
          }
        }
      }
    }
  }

  private static ai.djl.ndarray.types.Shape size(Window window) {
    return pair(window.height(), window.width());
  }

  private static ai.djl.ndarray.types.Shape stride(Window window) {
    return pair(window.strideY(), window.strideX());
  }

  private static ai.djl.ndarray.types.Shape pair(long y, long x) {
    return new ai.djl.ndarray.types.Shape(y, x);
  }

  /** The positions, along one axis, at which a tap reads the image and not its padding. */
  record Span(long first, long end, long firstPixel, long endPixel) {
    static Span of(long offset, long stride, long positions, long pixels) {
      long first = Math.max(0, -Math.floorDiv(offset, stride));
      long end = Math.min(positions, Math.floorDiv(pixels - 1 - offset, stride) + 1);
      return new Span(first, end, offset + first * stride, offset + (end - 1) * stride + 1);
    }
  }
}

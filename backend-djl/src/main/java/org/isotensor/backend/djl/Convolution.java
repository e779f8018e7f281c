package org.isotensor.backend.djl;

import static org.isotensor.backend.djl.DjlTensor.input;

import ai.djl.ndarray.NDScope;
import ai.djl.pytorch.engine.PtNDArray;
import ai.djl.pytorch.jni.JniUtils;
import java.util.function.BiConsumer;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Window;
import org.isotensor.spi.ConvolutionGeometry;
import org.isotensor.spi.Operand;
import org.jspecify.annotations.Nullable;

/** Convolution, and the unfolding of images. */
interface Convolution extends DjlKernels {
  @Override
  default @Nullable DjlTensor convolution(
      Operand<DjlTensor> images,
      Operand<DjlTensor> kernel,
      ConvolutionGeometry geometry,
      Shape result) {
    TorchConvolution call = new TorchConvolution(images.shape(), kernel.shape(), result, geometry);
    // oneDNN skips the padding, whose zeros must turn an infinite weight into NaN.
    if (!call.suits(images.dtype()) || (geometry.isPadded() && !isFinite(kernel))) {
      return null;
    }
    return compute(
        images.dtype(), s -> rowMajor(call.maps(s, input(images), input(kernel)), result));
  }

  @Override
  default @Nullable DjlTensor convolutionInputGradient(
      Operand<DjlTensor> maps,
      Operand<DjlTensor> kernel,
      ConvolutionGeometry geometry,
      Shape result) {
    TorchConvolution call = new TorchConvolution(result, kernel.shape(), maps.shape(), geometry);
    if (!Script.IS_TESTED || !call.suits(maps.dtype())) {
      return null;
    }
    // oneDNN may pad the maps, whose zeros must not turn an infinite weight into NaN.
    boolean checksKernel = kernel.shape().size() <= result.size();
    if (checksKernel && !call.isPointwise() && !isFinite(kernel)) {
      return null;
    }
    return attempt(
        maps.dtype(),
        s -> {
          PtNDArray images = rowMajor(call.images(s, input(maps), input(kernel)), result);
          return checksKernel || call.isPointwise() || isFinite(images, maps.dtype())
              ? images
              : null;
        });
  }

  @Override
  default @Nullable DjlTensor convolutionKernelGradient(
      Operand<DjlTensor> images,
      Operand<DjlTensor> maps,
      ConvolutionGeometry geometry,
      Shape result) {
    TorchConvolution call = new TorchConvolution(images.shape(), result, maps.shape(), geometry);
    // Here too oneDNN skips the padding.
    if (!Script.IS_TESTED
        || !call.suits(images.dtype())
        || !call.hasFastKernelGradient()
        || (geometry.isPadded() && !isFinite(maps))) {
      return null;
    }
    return compute(
        images.dtype(), s -> rowMajor(call.kernel(s, input(images), input(maps)), result));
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

  private boolean isFinite(Operand<DjlTensor> x) {
    return isFinite(input(x), x.dtype());
  }

  private boolean isFinite(PtNDArray x, DType dtype) {
    DjlTensor sum = compute(dtype, s -> JniUtils.sum(x));
    try {
      return Double.isFinite(sum.elements().get(0).doubleValue());
    } finally {
      sum.array().close();
    }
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

  /** The positions, along one axis, at which a tap reads the image and not its padding. */
  record Span(long first, long end, long firstPixel, long endPixel) {
    static Span of(long offset, long stride, long positions, long pixels) {
      long first = Math.max(0, -Math.floorDiv(offset, stride));
      long end = Math.min(positions, Math.floorDiv(pixels - 1 - offset, stride) + 1);
      return new Span(first, end, offset + first * stride, offset + (end - 1) * stride + 1);
    }
  }

  /** PyTorch may store a result with its channels last; flattening copies it only then. */
  private static PtNDArray rowMajor(PtNDArray result, Shape shape) {
    return Steps.reshape(Steps.reshape(result, shape.size()), shape.toLongArray());
  }
}

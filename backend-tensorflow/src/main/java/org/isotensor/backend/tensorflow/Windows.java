package org.isotensor.backend.tensorflow;

import static org.isotensor.DType.FLOAT32;
import static org.isotensor.DType.FLOAT64;
import static org.isotensor.DType.INT32;
import static org.isotensor.backend.tensorflow.TfTensor.input;

import java.util.function.Consumer;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Window;
import org.isotensor.spi.Operand;
import org.jspecify.annotations.Nullable;
import org.tensorflow.internal.c_api.TFE_TensorHandle;

/** Pooling, and the unfolding of images. */
interface Windows extends TfKernels {
  @Override
  default @Nullable TfTensor maxPool2d(Operand<TfTensor> images, Window window, Shape result) {
    DType dtype = images.dtype();
    // MaxPool skips NaN, and gives the lowest finite number for a window of -inf.
    if (Double.isNaN(reduceAll("Max", images))) {
      return null;
    }
    try (Steps s = steps()) {
      // MaxPool would take the window as attributes, and keep a kernel for each.
      var pooled =
          channelsFirst(
              s,
              s.op(
                  "MaxPoolV2",
                  set -> set.keyword("padding", "VALID"),
                  channelsLast(s, images),
                  s.ints(1, window.height(), window.width(), 1),
                  s.ints(poolingStrides(images.shape(), window))));
      double lowest = -dtype.largestFinite();
      return s.read(s.op("Min", pooled, s.ints(0, 1, 2, 3)), dtype).doubleValue() > lowest
          ? s.keep(pooled, dtype)
          : null;
    }
  }

  @Override
  default TfTensor avgPool2d(Operand<TfTensor> images, Window window, Shape result) {
    int[] strides = poolingStrides(images.shape(), window);
    Consumer<Attributes> attributes =
        set ->
            set.integers("strides", 1, strides[1], strides[2], 1)
                .integers("ksize", 1, window.height(), window.width(), 1)
                .keyword("padding", "VALID");
    boolean admitted = oneDnnShapes().admit("AvgPool", images.dtype(), images.shape(), window);
    return compute(
        images.dtype(),
        s -> {
          var x = channelsLast(s, images);
          // The only AvgPool that oneDNN does not take over is that of float64.
          return channelsFirst(
              s,
              admitted
                  ? s.op("AvgPool", attributes, x)
                  : s.cast(s.op("AvgPool", attributes, s.cast(x, FLOAT64)), FLOAT32));
        });
  }

  @Override
  default TfTensor im2col(Operand<TfTensor> images, Window window, Shape result) {
    Shape shape = images.shape();
    int pixels = (int) (shape.dim(2) * shape.dim(3));
    return compute(
        images.dtype(),
        s -> {
          // ExtractImagePatches needs channels last and cannot pad by a given amount.
          var planes = s.reshape(input(images), shape.dim(0) * shape.dim(1), pixels);
          var withZero = s.op("Pad", planes, s.reshape(s.ints(0, 0, 0, 1), 2, 2));
          var taps = s.ints(pixelsRead(shape, window, pixels));
          return s.reshape(s.op("GatherV2", withZero, taps, s.axis(1)), result.toLongArray());
        });
  }

  @Override
  default TfTensor col2im(Operand<TfTensor> columns, Window window, Shape result) {
    return compute(
        columns.dtype(),
        s -> {
          // There is no inverse of ExtractImagePatches; UnsortedSegmentSum drops the index -1.
          int[] taps = pixelsRead(result, window, -1);
          var planes = s.reshape(input(columns), result.dim(0) * result.dim(1), taps.length);
          var pixels = s.scalar(INT32, result.dim(2) * result.dim(3));
          var sums = s.op("UnsortedSegmentSum", s.transpose(planes, 1, 0), s.ints(taps), pixels);
          return s.reshape(s.transpose(sums, 1, 0), result.toLongArray());
        });
  }

  /** A stride past the image changes nothing in pooling, but would overflow in the kernel. */
  private static int[] poolingStrides(Shape images, Window window) {
    long y = Math.min(window.strideY(), images.dim(2));
    long x = Math.min(window.strideX(), images.dim(3));
    return new int[] {1, (int) y, (int) x, 1};
  }

  /** The CPU kernels take images only with their channels last. */
  static TFE_TensorHandle channelsLast(Steps s, Operand<TfTensor> images) {
    return s.transpose(input(images), 0, 2, 3, 1);
  }

  static TFE_TensorHandle channelsFirst(Steps s, TFE_TensorHandle images) {
    return s.transpose(images, 0, 3, 1, 2);
  }

  /**
   * Returns the pixel that each tap of the window reads at each position, or else {@code padding}.
   */
  private static int[] pixelsRead(Shape images, Window window, int padding) {
    long height = images.dim(2);
    long width = images.dim(3);
    long rows = window.outputHeight(height);
    long columns = window.outputWidth(width);
    long taps = (long) window.height() * window.width();
    int[] pixels = new int[Math.toIntExact(taps * rows * columns)];
    int next = 0;
    for (long tap = 0; tap < taps; tap++) {
      long top = tap / window.width() * window.dilationY() - window.paddingY();
      long left = tap % window.width() * window.dilationX() - window.paddingX();
      for (long row = 0; row < rows; row++) {
        long y = top + row * window.strideY();
        for (long column = 0; column < columns; column++) {
          long x = left + column * window.strideX();
          boolean inside = y >= 0 && y < height && x >= 0 && x < width;
          pixels[next++] = inside ? (int) (y * width + x) : padding;
        }
      }
    }
    return pixels;
  }
}

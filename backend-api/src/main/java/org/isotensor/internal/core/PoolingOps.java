package org.isotensor.internal.core;

import org.isotensor.Shape;
import org.isotensor.Window;

/** Pooling of NCHW images. Padding is applied here, because the engines disagree about it. */
final class PoolingOps {
  private PoolingOps() {}

  static CoreTensor max(CoreTensor x, Window window) {
    String op = "maxPool2d";
    Shape shape = check(op, x, window);
    if (isPadded(window)) {
      return x.core.compose(
          () -> max(padded(x, window, Double.NEGATIVE_INFINITY), window.padding(0)));
    }
    Shape images = x.shape();
    CoreTensor y =
        Launch.like(x, op, shape, shape)
            .runOrCompose(
                Launch.bind(x, images, (kernels, in) -> kernels.maxPool2d(in, window, shape)),
                () -> x.im2col(window).reshape(windows(shape, window)).max(1).reshape(shape));
    Derivation derivation = x.core.derive(y, x);
    if (derivation != null) {
      Shape windows = windows(shape, window);
      Shape each = Shapes.withDim(op, windows, 1, 1);
      derivation.from(
          x,
          x,
          y,
          (g, in, best) ->
              fold(
                  ReductionOps.shareAmongTies(
                      g.reshape(each), in.im2col(window).reshape(windows), best.reshape(each), 1),
                  images,
                  window));
    }
    return y;
  }

  static CoreTensor mean(CoreTensor x, Window window) {
    String op = "avgPool2d";
    Shape shape = check(op, x, window);
    if (isPadded(window)) {
      return x.core.compose(
          () ->
              mean(padded(x, window, 0), window.padding(0))
                  .mul(paddingCorrection(x, window, shape)));
    }
    Shape images = x.shape();
    CoreTensor y =
        Launch.like(x, op, shape, shape)
            .runOrCompose(
                Launch.bind(x, images, (kernels, in) -> kernels.avgPool2d(in, window, shape)),
                () -> x.im2col(window).reshape(windows(shape, window)).mean(1).reshape(shape));
    Derivation derivation = x.core.derive(y, x);
    if (derivation != null) {
      Shape windows = windows(shape, window);
      derivation.from(
          x,
          g ->
              fold(
                  g.div(windows.dim(1))
                      .reshape(Shapes.withDim(op, windows, 1, 1))
                      .broadcastTo(windows),
                  images,
                  window));
    }
    return y;
  }

  /** The unfolded images as {@code [N * C, elements of a window, positions]}. */
  private static Shape windows(Shape output, Window window) {
    return Shape.of(
        Shapes.product(output, 0, 2), ConvolutionOps.area(window), Shapes.product(output, 2, 4));
  }

  private static CoreTensor fold(CoreTensor windows, Shape images, Window window) {
    return windows.col2im(images.dim(2), images.dim(3), window).reshape(images);
  }

  /** For each position, the window's size over the number of its elements that are not padding. */
  private static CoreTensor paddingCorrection(CoreTensor x, Window window, Shape output) {
    long width = output.dim(3);
    return Constants.ofDoubles(
        x.core,
        "avgPool2d",
        x.dtype(),
        Shape.of(output.dim(2), width),
        i -> {
          long rows =
              overlap(
                  i / width * window.strideY() - window.paddingY(),
                  window.height(),
                  x.shape().dim(2));
          long columns =
              overlap(
                  i % width * window.strideX() - window.paddingX(),
                  window.width(),
                  x.shape().dim(3));
          return (double) ConvolutionOps.area(window) / (double) (rows * columns);
        });
  }

  private static long overlap(long start, int size, long length) {
    return Math.min(start + size, length) - Math.max(start, 0);
  }

  private static boolean isPadded(Window window) {
    return window.paddingY() > 0 || window.paddingX() > 0;
  }

  private static CoreTensor padded(CoreTensor x, Window window, double value) {
    long[] widths = {0, 0, window.paddingY(), window.paddingX()};
    return x.pad(widths, widths, value);
  }

  private static Shape check(String op, CoreTensor x, Window window) {
    ConvolutionOps.checkImages(op, x);
    Shape shape = ConvolutionOps.outputOf(op, x.shape(), x.shape().dim(1), window);
    if (window.dilationY() != 1
        || window.dilationX() != 1
        || window.paddingY() >= window.height()
        || window.paddingX() >= window.width()) {
      throw Checks.invalid(
          op, "window", window, "no dilation, and padding smaller than the window");
    }
    if (x.shape().dim(2) == 0 || x.shape().dim(3) == 0) {
      throw Checks.invalid(op, "the tensor's shape", x.shape(), "images with elements to pool");
    }
    x.core.checkResult(op, x.dtype(), shape);
    return shape;
  }
}

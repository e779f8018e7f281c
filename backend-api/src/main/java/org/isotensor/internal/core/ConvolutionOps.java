package org.isotensor.internal.core;

import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.Window;

/** Convolution of NCHW images, and the unfolding that it and its gradients are built from. */
final class ConvolutionOps {
  private ConvolutionOps() {}

  static CoreTensor im2col(CoreTensor x, Window window) {
    String op = "im2col";
    checkImages(op, x);
    Shape images = x.shape();
    Shape shape = columnsOf(op, images, window);
    CoreTensor y =
        images.size() == 0
            ? Constants.zeros(x.core, op, x.dtype(), shape)
            : Launch.like(x, op, shape, shape)
                .run(x, images, (kernels, in) -> kernels.im2col(in, window, shape));
    Derivation derivation = x.core.derive(y, x);
    if (derivation != null) {
      derivation.from(x, g -> g.col2im(images.dim(2), images.dim(3), window));
    }
    return y;
  }

  static CoreTensor col2im(CoreTensor x, long height, long width, Window window) {
    String op = "col2im";
    Checks.floats(op, x);
    Checks.rank(op, "the tensor", x.shape(), 3, "[N, C * height * width, positions]");
    long channels = x.shape().dim(1) / area(Checks.notNull(op, "window", window));
    Shape shape = Shapes.of(op, x.shape().dim(0), channels, height, width);
    Shape columns = columnsOf(op, shape, window);
    if (!columns.equals(x.shape())) {
      throw Checks.invalid(
          op, "the tensor's shape", x.shape(), columns + " for images " + shape + " and " + window);
    }
    CoreTensor y =
        Launch.like(x, op, shape, shape)
            .run(x, columns, (kernels, in) -> kernels.col2im(in, window, shape));
    Derivation derivation = x.core.derive(y, x);
    if (derivation != null) {
      derivation.from(x, g -> g.im2col(window));
    }
    return y;
  }

  static CoreTensor conv2d(CoreTensor x, Tensor kernel, int stride, int padding, int dilation) {
    Shape filters = checkKernel(x, kernel).shape();
    Checks.atLeast("conv2d", "stride", stride, 1);
    Checks.atLeast("conv2d", "padding", padding, 0);
    Checks.atLeast("conv2d", "dilation", dilation, 1);
    if (filters.dim(2) > Integer.MAX_VALUE || filters.dim(3) > Integer.MAX_VALUE) {
      throw Checks.invalid(
          "conv2d", "the shape of kernel", filters, "a height and width that fit an int");
    }
    return conv2d(
        x,
        kernel,
        Window.of((int) filters.dim(2), (int) filters.dim(3))
            .stride(stride)
            .padding(padding)
            .dilation(dilation));
  }

  static CoreTensor conv2d(CoreTensor x, Tensor kernel, Window window) {
    String op = "conv2d";
    CoreTensor weights = checkKernel(x, kernel);
    Shape images = x.shape();
    Shape filters = weights.shape();
    Shape shape = outputOf(op, images, filters.dim(0), window);
    Shape expected = Shapes.of(op, filters.dim(0), images.dim(1), window.height(), window.width());
    if (!filters.equals(expected)) {
      throw Checks.invalid(
          op,
          "the shape of kernel",
          filters,
          expected + " for images " + images + " and " + window);
    }
    Shape matrix = Shape.of(filters.dim(0), Shapes.product(filters, 1, 4));
    Shape maps = Shape.of(shape.dim(0), shape.dim(1), Shapes.product(shape, 2, 4));
    CoreTensor y =
        images.size() == 0
            ? Constants.zeros(x.core, op, x.dtype(), shape)
            : Launch.like(x, op, shape, shape)
                .runOrCompose(
                    Launch.bind(
                        x,
                        images,
                        weights,
                        filters,
                        (kernels, in, w) -> kernels.conv2d(in, w, window, shape)),
                    () -> weights.reshape(matrix).matmul(x.im2col(window)).reshape(shape));
    Derivation derivation = x.core.derive(y, x, weights);
    if (derivation != null) {
      derivation.from(
          x,
          weights,
          (g, w) ->
              w.reshape(matrix)
                  .transpose()
                  .matmul(g.reshape(maps))
                  .col2im(images.dim(2), images.dim(3), window));
      derivation.from(
          weights,
          x,
          (g, in) ->
              MatmulOps.transposed(in.im2col(window), g.reshape(maps), /* left= */ false)
                  .sum(0)
                  .transpose()
                  .reshape(filters));
    }
    return y;
  }

  static void checkImages(String op, CoreTensor x) {
    Checks.floats(op, x);
    Checks.rank(op, "the tensor", x.shape(), 4, "images [N, C, H, W]");
  }

  /** The shape with one element for each image, channel and position of the window. */
  static Shape outputOf(String op, Shape images, long channels, Window window) {
    long height = Checks.notNull(op, "window", window).outputHeight(images.dim(2));
    long width = window.outputWidth(images.dim(3));
    if (height == 0 || width == 0) {
      throw Checks.invalid(op, "window", window, "one that fits the padded images " + images);
    }
    return Shapes.of(op, images.dim(0), channels, height, width);
  }

  static long area(Window window) {
    return (long) window.height() * window.width();
  }

  private static Shape columnsOf(String op, Shape images, Window window) {
    Shape output = outputOf(op, images, images.dim(1), window);
    return Shapes.of(
        op,
        images.dim(0),
        Shapes.exact(op, () -> Math.multiplyExact(images.dim(1), area(window))),
        Shapes.product(output, 2, 4));
  }

  private static CoreTensor checkKernel(CoreTensor x, Tensor kernel) {
    String op = "conv2d";
    checkImages(op, x);
    CoreTensor weights = Checks.like(op, x, "kernel", kernel);
    Checks.rank(op, "kernel", weights.shape(), 4, "[O, C, height, width]");
    return weights;
  }
}

package org.isotensor.internal.ops;

import static org.isotensor.internal.shape.DTypeSet.FLOATS;

import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.Window;
import org.isotensor.internal.runtime.Launch;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.Checks;
import org.isotensor.internal.shape.Shapes;
import org.isotensor.internal.shape.WindowShapes;
import org.isotensor.internal.transfer.Constants;

/** Convolution of NCHW images, and the unfolding that it and its gradients are built from. */
public interface ConvolutionOps extends Tensor {
  Operation IM2COL = Operation.of("im2col", FLOATS, x -> x.im2col(Window.of(2, 2)));

  @Override
  default Tensor im2col(Window window) {
    String op = IM2COL.name();
    Value x = IM2COL.receiver(this);
    Shape images = WindowShapes.checkImages(op, shape());
    Shape shape = WindowShapes.columns(op, images, window);
    Value y =
        images.size() == 0
            ? Constants.zeros(x.core, op, dtype(), shape)
            : Launch.like(x, op, shape, shape)
                .run(x, images, (kernels, in) -> kernels.im2col(in, window, shape));
    return y.derive(x, g -> g.col2im(images.dim(2), images.dim(3), window));
  }

  Operation COL2IM =
      Operation.of("col2im", FLOATS, x -> x.reshape(2, 8, 1).col2im(2, 2, Window.of(2, 2)));

  @Override
  default Tensor col2im(long height, long width, Window window) {
    String op = COL2IM.name();
    Value x = COL2IM.receiver(this);
    Checks.rank(op, "the tensor", shape(), 3, "[N, C * height * width, positions]");
    long channels = shape().dim(1) / WindowShapes.area(Checks.notNull(op, "window", window));
    Shape images = Shapes.of(op, shape().dim(0), channels, height, width);
    Shape columns = WindowShapes.columns(op, images, window);
    if (!columns.equals(shape())) {
      throw Checks.invalid(
          op, "the tensor's shape", shape(), columns + " for images " + images + " and " + window);
    }
    return Launch.like(x, op, images, images)
        .run(x, columns, (kernels, in) -> kernels.col2im(in, window, images))
        .derive(x, g -> g.im2col(window));
  }

  Operation CONV2D = Operation.of("conv2d", FLOATS, x -> x.conv2d(x, Window.of(2, 2)));

  @Override
  default Tensor conv2d(Tensor kernel, int stride, int padding, int dilation) {
    String op = CONV2D.name();
    Shape filters = checkKernel(kernel).shape();
    Checks.atLeast(op, "stride", stride, 1);
    Checks.atLeast(op, "padding", padding, 0);
    Checks.atLeast(op, "dilation", dilation, 1);
    if (filters.dim(2) > Integer.MAX_VALUE || filters.dim(3) > Integer.MAX_VALUE) {
      throw Checks.invalid(
          op, "the shape of kernel", filters, "a height and width that fit an int");
    }
    Window size = Window.of((int) filters.dim(2), (int) filters.dim(3));
    return conv2d(kernel, size.stride(stride).padding(padding).dilation(dilation));
  }

  @Override
  default Tensor conv2d(Tensor kernel, Window window) {
    String op = CONV2D.name();
    Value weights = checkKernel(kernel);
    Value x = Value.of(this);
    Shape images = shape();
    Shape filters = weights.shape();
    Shape shape = WindowShapes.output(op, images, filters.dim(0), window);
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
    Value y =
        images.size() == 0
            ? Constants.zeros(x.core, op, dtype(), shape)
            : Launch.like(x, op, shape, shape)
                .runOrCompose(
                    Launch.bind(
                        x,
                        images,
                        weights,
                        filters,
                        (kernels, in, w) -> kernels.conv2d(in, w, window, shape)),
                    () -> weights.reshape(matrix).matmul(im2col(window)).reshape(shape));
    return y.derive(
            x,
            weights,
            (g, w) ->
                w.reshape(matrix)
                    .transpose()
                    .matmul(g.reshape(maps))
                    .col2im(images.dim(2), images.dim(3), window))
        .derive(
            weights,
            x,
            (g, in) ->
                g.reshape(maps)
                    .matmul(in.im2col(window).transpose(0, 2, 1))
                    .sum(0)
                    .reshape(filters));
  }

  private Value checkKernel(Tensor kernel) {
    String op = CONV2D.name();
    Value x = CONV2D.receiver(this);
    WindowShapes.checkImages(op, shape());
    Value weights = x.alike(op, "kernel", kernel);
    Checks.rank(op, "kernel", weights.shape(), 4, "[O, C, height, width]");
    return weights;
  }
}

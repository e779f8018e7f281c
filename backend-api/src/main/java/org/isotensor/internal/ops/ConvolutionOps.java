package org.isotensor.internal.ops;

import static org.isotensor.internal.shape.DTypeSet.FLOATS;

import java.util.Arrays;
import java.util.List;
import java.util.function.BinaryOperator;
import org.isotensor.ConvolutionOptions;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.Window;
import org.isotensor.internal.runtime.Launch;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.Checks;
import org.isotensor.internal.shape.ConvolutionShapes;
import org.isotensor.internal.shape.Shapes;
import org.isotensor.internal.shape.WindowShapes;
import org.isotensor.internal.transfer.Constants;
import org.jspecify.annotations.Nullable;

/** Convolution, and the unfolding that defines it. */
public interface ConvolutionOps extends Tensor {
  Operation IM2COL =
      Operation.of("im2col", FLOATS, x -> x.unwidened("im2col").im2col(Window.of(2, 2)));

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
    if (x.isNarrow()) {
      return Narrow.compose(op, x, wide -> wide.col2im(height, width, window));
    }
    return Launch.like(x, op, images, images)
        .run(x, columns, (kernels, in) -> kernels.col2im(in, window, images))
        .derive(x, g -> g.im2col(window));
  }

  Operation CONV2D = Operation.of("conv2d", FLOATS, x -> x.conv2d(x, Window.of(2, 2)));

  @Override
  default Tensor conv2d(Tensor kernel, int stride, int padding, int dilation) {
    String op = CONV2D.name();
    Shape filters = checkKernel(CONV2D, 2, kernel).shape();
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
    Shape images = shape();
    Shape filters = checkKernel(CONV2D, 2, kernel).shape();
    WindowShapes.output(op, images, filters.dim(0), window);
    Shape expected = Shapes.of(op, filters.dim(0), images.dim(1), window.height(), window.width());
    if (!filters.equals(expected)) {
      throw Checks.invalid(
          op,
          "the shape of kernel",
          filters,
          expected + " for images " + images + " and " + window);
    }
    return conv2d(
        kernel,
        ConvolutionOptions.defaults()
            .withStride(window.strideY(), window.strideX())
            .withPadding(window.paddingY(), window.paddingX())
            .withDilation(window.dilationY(), window.dilationX()));
  }

  @Override
  default Tensor conv2d(Tensor kernel, ConvolutionOptions options) {
    return convolve(CONV2D, 2, kernel, null, options);
  }

  @Override
  default Tensor conv2d(Tensor kernel, Tensor bias, ConvolutionOptions options) {
    return convolve(CONV2D, 2, kernel, Checks.notNull(CONV2D.name(), "bias", bias), options);
  }

  Operation CONV1D =
      Operation.of(
          "conv1d",
          FLOATS,
          x -> x.reshape(2, 2, 4).conv1d(x.reshape(4, 2, 2), ConvolutionOptions.defaults()));

  @Override
  default Tensor conv1d(Tensor kernel, ConvolutionOptions options) {
    return convolve(CONV1D, 1, kernel, null, options);
  }

  @Override
  default Tensor conv1d(Tensor kernel, Tensor bias, ConvolutionOptions options) {
    return convolve(CONV1D, 1, kernel, Checks.notNull(CONV1D.name(), "bias", bias), options);
  }

  Operation CONV3D =
      Operation.of(
          "conv3d",
          FLOATS,
          x -> x.expandDims(0).conv3d(x.expandDims(0), ConvolutionOptions.defaults()));

  @Override
  default Tensor conv3d(Tensor kernel, ConvolutionOptions options) {
    return convolve(CONV3D, 3, kernel, null, options);
  }

  @Override
  default Tensor conv3d(Tensor kernel, Tensor bias, ConvolutionOptions options) {
    return convolve(CONV3D, 3, kernel, Checks.notNull(CONV3D.name(), "bias", bias), options);
  }

  Operation CONV_TRANSPOSE2D =
      Operation.of(
          "convTranspose2d", FLOATS, x -> x.convTranspose2d(x, ConvolutionOptions.defaults()));

  @Override
  default Tensor convTranspose2d(Tensor kernel, ConvolutionOptions options) {
    return spread(kernel, null, options);
  }

  @Override
  default Tensor convTranspose2d(Tensor kernel, Tensor bias, ConvolutionOptions options) {
    return spread(kernel, Checks.notNull(CONV_TRANSPOSE2D.name(), "bias", bias), options);
  }

  /** Only tapes run this one. The gradient for the images is {@link #CONV_TRANSPOSE2D}. */
  Operation CONVOLUTION_KERNEL_GRADIENT =
      Operation.of("convolutionKernelGradient", FLOATS, ConvolutionOps::sampleKernelGradient);

  private static Tensor sampleKernelGradient(Value x) {
    String op = CONV2D.name();
    ConvolutionShapes shapes =
        ConvolutionShapes.of(op, x.shape(), Shape.of(2, 2, 1, 1), ConvolutionOptions.defaults());
    return new Convolution(op, shapes).kernelGradient(x, x);
  }

  private Tensor convolve(
      Operation operation,
      int axes,
      Tensor kernel,
      @Nullable Tensor bias,
      ConvolutionOptions options) {
    String op = operation.name();
    Value weights = checkKernel(operation, axes, kernel);
    ConvolutionShapes shapes = ConvolutionShapes.of(op, shape(), weights.shape(), options);
    return withBias(op, shapes.maps(), weights, bias, new Convolution(op, shapes)::maps);
  }

  private Tensor spread(Tensor kernel, @Nullable Tensor bias, ConvolutionOptions options) {
    String op = CONV_TRANSPOSE2D.name();
    Value weights = checkKernel(CONV_TRANSPOSE2D, 2, kernel);
    ConvolutionShapes shapes =
        ConvolutionShapes.ofTransposed(op, shape(), weights.shape(), options);
    return withBias(op, shapes.images(), weights, bias, new Convolution(op, shapes)::inputGradient);
  }

  private Tensor withBias(
      String op,
      Shape result,
      Value kernel,
      @Nullable Tensor bias,
      BinaryOperator<Tensor> convolution) {
    Value x = Value.of(this);
    if (bias == null) {
      return x.isNarrow()
          ? Narrow.compose(op, List.of(x, kernel), in -> convolution.apply(in.get(0), in.get(1)))
          : convolution.apply(x, kernel);
    }
    Value addend = x.alike(op, "bias", bias);
    if (!addend.shape().equals(Shape.of(result.dim(1)))) {
      String expected = Shape.of(result.dim(1)) + ", one value for each channel of the result";
      throw Checks.invalid(op, "the shape of bias", addend.shape(), expected);
    }
    long[] alongChannels = new long[result.rank() - 1];
    Arrays.setAll(alongChannels, axis -> axis == 0 ? result.dim(1) : 1);
    return Narrow.compose(
        op,
        List.of(x, kernel, addend),
        in -> convolution.apply(in.get(0), in.get(1)).add(in.get(2).reshape(alongChannels)));
  }

  private Value checkKernel(Operation operation, int axes, Tensor kernel) {
    String op = operation.name();
    Value x = operation.receiver(this);
    List<String> inputs =
        List.of("sequences [N, C, L]", "images [N, C, H, W]", "volumes [N, C, D, H, W]");
    List<String> taps = List.of("length]", "height, width]", "depth, height, width]");
    Checks.rank(op, "the tensor", shape(), axes + 2, inputs.get(axes - 1));
    Value weights = x.alike(op, "kernel", kernel);
    String channels = operation.equals(CONV_TRANSPOSE2D) ? "[C, O, " : "[O, C, ";
    Checks.rank(op, "kernel", weights.shape(), axes + 2, channels + taps.get(axes - 1));
    return weights;
  }
}

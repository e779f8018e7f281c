package org.isotensor.backend.tensorflow;

import static org.isotensor.backend.tensorflow.TfTensor.input;
import static org.isotensor.backend.tensorflow.Windows.channelsFirst;
import static org.isotensor.backend.tensorflow.Windows.channelsLast;

import java.util.function.Consumer;
import org.isotensor.Shape;
import org.isotensor.spi.ConvolutionGeometry;
import org.isotensor.spi.Operand;
import org.isotensor.spi.WindowAxis;
import org.jspecify.annotations.Nullable;

/**
 * The convolution of images in one group. The gradients are left to the host: TensorFlow's are no
 * faster once their operands are transposed, and far slower on small planes.
 */
interface Convolution extends TfKernels {
  @Override
  default @Nullable TfTensor convolution(
      Operand<TfTensor> images,
      Operand<TfTensor> kernel,
      ConvolutionGeometry geometry,
      Shape result) {
    if (!isSafe(images.shape(), geometry, result) || !repaysTransposing(kernel.shape(), result)) {
      return null;
    }
    // oneDNN skips the padding, whose zeros must turn an infinite weight into NaN.
    if (geometry.isPadded() && !Double.isFinite(reduceAll("Sum", kernel))) {
      return null;
    }
    // Conv has the same kernel as Conv2D, but oneDNN does not take it over.
    boolean admitted =
        oneDnnShapes().admit("Conv2D", images.dtype(), images.shape(), kernel.shape(), geometry);
    return compute(
        images.dtype(),
        s ->
            channelsFirst(
                s,
                s.op(
                    admitted ? "Conv2D" : "Conv",
                    attributes(geometry.axes().get(0), geometry.axes().get(1)),
                    channelsLast(s, images),
                    s.transpose(input(kernel), 2, 3, 1, 0))));
  }

  private static boolean isSafe(Shape images, ConvolutionGeometry geometry, Shape result) {
    WindowAxis across = geometry.axes().get(1);
    return images.rank() == 4
        && geometry.groups() == 1
        && isModest(images.dim(2), geometry.axes().get(0))
        && isModest(images.dim(3), across)
        // With AVX-512, oneDNN steps down an output of one column by the stride times too much.
        && (result.dim(3) > 1 || across.stride() == 1);
  }

  /** A window of one tap uses a pixel too seldom, and a few positions do so with a weight. */
  private static boolean repaysTransposing(Shape kernel, Shape result) {
    long positions = result.size() / result.dim(1);
    return kernel.dim(2) * kernel.dim(3) > 1 && (positions >= 256 || kernel.size() < 1 << 20);
  }

  /** Conv2D overflows, and under oneDNN crashes, on a window whose reach dwarfs the image. */
  private static boolean isModest(long length, WindowAxis axis) {
    int padding = Math.max(axis.before(), axis.after());
    return Math.max(axis.stride(), Math.max(padding, axis.dilation())) <= length
        && length + 2L * padding < Integer.MAX_VALUE;
  }

  private static Consumer<Attributes> attributes(WindowAxis y, WindowAxis x) {
    return set ->
        set.integers("strides", 1, y.stride(), x.stride(), 1)
            .integers("dilations", 1, y.dilation(), x.dilation(), 1)
            .keyword("padding", "EXPLICIT")
            .integers(
                "explicit_paddings", 0, 0, y.before(), y.after(), x.before(), x.after(), 0, 0);
  }
}

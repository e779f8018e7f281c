package org.isotensor.internal.shape;

import static org.isotensor.internal.shape.WindowAxes.FIRST_SPATIAL;

import java.util.List;
import org.isotensor.ConvolutionOptions;
import org.isotensor.Shape;
import org.isotensor.spi.ConvolutionGeometry;
import org.isotensor.spi.WindowAxis;

/**
 * The three shapes of a convolution, which fit each other, and an axis of the geometry for each of
 * their spatial axes. A transposed convolution goes from the maps to the images.
 */
public record ConvolutionShapes(
    Shape images, Shape kernel, Shape maps, ConvolutionGeometry geometry) {
  /** Checks a convolution's arguments. The images and the kernel have one rank. */
  public static ConvolutionShapes of(
      String op, Shape images, Shape kernel, ConvolutionOptions options) {
    ConvolutionGeometry geometry = geometry(op, images, kernel, options);
    if (options.outputPadding().stream().anyMatch(padding -> padding > 0)) {
      throw Checks.invalid(
          op, "the output padding", options.outputPadding(), "0: only convTranspose2d takes it");
    }
    long channels = images.dim(1) / options.groups();
    if (kernel.dim(1) != channels || kernel.dim(0) % options.groups() != 0) {
      String expected = "[a multiple of %d, %d, ...] for the tensor %s in %1$d groups";
      throw Checks.invalid(
          op,
          "the shape of kernel",
          kernel,
          expected.formatted(options.groups(), channels, images));
    }
    long[] maps = images.toLongArray();
    maps[1] = kernel.dim(0);
    for (int i = FIRST_SPATIAL; i < maps.length; i++) {
      WindowAxis axis = geometry.axes().get(i - FIRST_SPATIAL);
      long slack = sum(op, images.dim(i), padding(axis) - reach(op, kernel.dim(i), axis));
      if (slack < 0) {
        String expected = "one that fits the padded tensor " + images + " with " + options;
        throw Checks.invalid(op, "the shape of kernel", kernel, expected);
      }
      maps[i] = sum(op, slack / axis.stride(), 1);
    }
    return new ConvolutionShapes(images, kernel, Shapes.of(op, maps), geometry);
  }

  /** Checks a transposed convolution's arguments. The maps and the kernel have one rank. */
  public static ConvolutionShapes ofTransposed(
      String op, Shape maps, Shape kernel, ConvolutionOptions options) {
    ConvolutionGeometry geometry = geometry(op, maps, kernel, options);
    if (kernel.dim(0) != maps.dim(1)) {
      throw Checks.invalid(
          op, "the shape of kernel", kernel, "[" + maps.dim(1) + ", ...] for the tensor " + maps);
    }
    int[] extra = WindowAxes.forEachAxis(op, "output padding", options.outputPadding(), maps);
    long[] images = maps.toLongArray();
    images[1] = Shapes.exact(op, () -> Math.multiplyExact(kernel.dim(1), options.groups()));
    for (int i = FIRST_SPATIAL; i < images.length; i++) {
      WindowAxis axis = geometry.axes().get(i - FIRST_SPATIAL);
      if (extra[i - FIRST_SPATIAL] >= axis.stride()) {
        String expected = "less than the stride " + options.stride();
        throw Checks.invalid(op, "the output padding", options.outputPadding(), expected);
      }
      long steps = maps.dim(i) - 1;
      long last = Shapes.exact(op, () -> Math.multiplyExact(steps, axis.stride()));
      long end = sum(op, last, reach(op, kernel.dim(i), axis));
      images[i] = sum(op, end, extra[i - FIRST_SPATIAL] - padding(axis));
      if (steps < 0 || images[i] < 1) {
        String expected = "one that leaves a result, for the kernel " + kernel + " and " + options;
        throw Checks.invalid(op, "the tensor's shape", maps, expected);
      }
    }
    return new ConvolutionShapes(Shapes.of(op, images), kernel, maps, geometry);
  }

  /** Returns the shapes as kernels see them, for which a sequence is an image of height 1. */
  public ConvolutionShapes forKernels() {
    if (geometry.axes().size() > 1) {
      return this;
    }
    List<WindowAxis> axes = List.of(new WindowAxis(1, 1, 0, 0), geometry.axes().get(0));
    return new ConvolutionShapes(
        asImages(images),
        asImages(kernel),
        asImages(maps),
        new ConvolutionGeometry(axes, geometry.groups()));
  }

  private static Shape asImages(Shape sequences) {
    return Shape.of(sequences.dim(0), sequences.dim(1), 1, sequences.dim(2));
  }

  private static ConvolutionGeometry geometry(
      String op, Shape input, Shape kernel, ConvolutionOptions options) {
    if (input.dim(1) % Checks.notNull(op, "options", options).groups() != 0) {
      throw Checks.invalid(
          op, "groups", options.groups(), "a divisor of the channels of the tensor " + input);
    }
    if (Shapes.product(kernel, FIRST_SPATIAL, kernel.rank()) == 0) {
      throw Checks.invalid(op, "the shape of kernel", kernel, "no spatial axis of length 0");
    }
    return new ConvolutionGeometry(
        WindowAxes.of(
            op,
            input,
            options.stride(),
            options.dilation(),
            options.paddingBefore(),
            options.paddingAfter()),
        options.groups());
  }

  /** Counts the pixels from a kernel's first tap to its last. */
  private static long reach(String op, long taps, WindowAxis axis) {
    return sum(op, Shapes.exact(op, () -> Math.multiplyExact(taps - 1, axis.dilation())), 1);
  }

  private static long padding(WindowAxis axis) {
    return (long) axis.before() + axis.after();
  }

  private static long sum(String op, long a, long b) {
    return Shapes.exact(op, () -> Math.addExact(a, b));
  }
}

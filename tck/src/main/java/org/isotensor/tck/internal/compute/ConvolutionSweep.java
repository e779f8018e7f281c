package org.isotensor.tck.internal.compute;

import static org.isotensor.tck.internal.compute.WindowSweep.integers;
import static org.isotensor.tck.internal.compute.WindowSweep.oneOf;

import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.isotensor.ConvolutionOptions;
import org.isotensor.tck.internal.compute.WindowSweep.Direction;
import org.isotensor.tck.internal.compute.reference.Convolutions;
import org.isotensor.tck.internal.compute.reference.Dims;

/** Section 18 on small random geometries, as {@link WindowSweep} tries section 13. */
final class ConvolutionSweep {
  private static final int COUNT = 160;

  private ConvolutionSweep() {}

  static Stream<Family> families() {
    return Stream.of(
        sweep("18.2", "convolution", ConvolutionSweep::convolution),
        sweep("18.3", "input gradients", gradient(ConvolutionOps::inputGradient)),
        sweep("18.4", "kernel gradients", gradient(ConvolutionOps::kernelGradient)));
  }

  private static Family sweep(String rule, String operation, BiConsumer<Cases, Geometry> one) {
    return WindowSweep.sweep(
        rule, operation, COUNT, c -> one.accept(c, Geometry.draw(c.random(), c.maxRank())));
  }

  private static void convolution(Cases c, Geometry g) {
    c.add(
        ConvolutionOps.conv(g.axes().size(), g.options()),
        integers(c, g.images()),
        integers(c, g.kernel()));
  }

  private static BiConsumer<Cases, Geometry> gradient(
      BiFunction<Integer, ConvolutionOptions, Op> gradient) {
    return (c, g) ->
        c.add(
            gradient.apply(g.axes().size(), g.options()),
            integers(c, g.images()),
            integers(c, g.kernel()),
            integers(c, Convolutions.mapDims(g.images(), g.kernel(), g.options())));
  }

  /** A direction with {@code more} padding at its end than at its start. */
  private record Axis(Direction direction, int more) {
    static Axis draw(Random random) {
      Direction direction = Direction.draw(random);
      return new Axis(direction, Math.max(-direction.padding(), oneOf(random, 0, 0, 0, 0, 1, -1)));
    }

    int pixels() {
      return direction.pixels() + Math.max(0, -more);
    }
  }

  /** The channels and the filters are those of one group. */
  private record Geometry(int batch, int groups, int channels, int filters, List<Axis> axes) {
    static Geometry draw(Random random, int maxRank) {
      int count = Math.min(maxRank - 2, oneOf(random, 1, 2, 2, 2, 2, 2, 2, 3));
      return new Geometry(
          oneOf(random, 1, 2, 3),
          oneOf(random, 1, 1, 1, 2, 3, 8),
          oneOf(random, 1, 1, 1, 2, 3),
          oneOf(random, 1, 1, 1, 2, 4),
          Stream.generate(() -> Axis.draw(random)).limit(count).toList());
    }

    int[] images() {
      return Dims.splice(each(Axis::pixels), 0, 0, batch, groups * channels);
    }

    int[] kernel() {
      return Dims.splice(each(axis -> axis.direction.taps()), 0, 0, groups * filters, channels);
    }

    ConvolutionOptions options() {
      return ConvolutionOptions.defaults()
          .withGroups(groups)
          .withStride(each(axis -> axis.direction.stride()))
          .withDilation(each(axis -> axis.direction.dilation()))
          .withPaddingBefore(each(axis -> axis.direction.padding()))
          .withPaddingAfter(each(axis -> axis.direction.padding() + axis.more));
    }

    private int[] each(ToIntFunction<Axis> value) {
      return axes.stream().mapToInt(value).toArray();
    }
  }
}

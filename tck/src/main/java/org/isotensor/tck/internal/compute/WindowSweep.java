package org.isotensor.tck.internal.compute;

import static org.isotensor.DType.FLOAT32;
import static org.isotensor.tck.internal.compute.Family.FLOATS;

import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.isotensor.Window;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Dims;
import org.isotensor.tck.internal.compute.reference.Images;

/**
 * Section 13 on thousands of small random geometries, since libraries choose their algorithm by the
 * geometry. The values are small integers, so sums are exact and a misplaced term cannot hide.
 */
final class WindowSweep {
  private static final int LARGEST_VALUE = 50;

  private WindowSweep() {}

  static Stream<Family> families() {
    return Stream.of(
        sweep("13.2", "im2col", 500, WindowSweep::im2col),
        sweep("13.2", "col2im", 500, WindowSweep::col2im),
        sweep("13.3", "conv2d", 2000, WindowSweep::conv2d),
        sweep("13.4", "maxPool2d", 500, pooling(ProductOps::maxPool2d)),
        sweep("13.5", "avgPool2d", 500, pooling(ProductOps::avgPool2d)));
  }

  private static Family sweep(
      String rule, String operation, int count, BiConsumer<Cases, Geometry> one) {
    return sweep(rule, operation, count, c -> one.accept(c, Geometry.draw(c.random())));
  }

  /** Libraries have most of their special paths for float32, so it gets most of the cases. */
  static Family sweep(String rule, String operation, int count, Consumer<Cases> one) {
    return Family.large(
        rule,
        operation + " of many small geometries",
        FLOATS,
        c -> {
          for (int left = c.dtype() == FLOAT32 ? count : count / 4; left > 0; left--) {
            one.accept(c);
          }
        });
  }

  private static void im2col(Cases c, Geometry g) {
    c.add(ProductOps.im2col(g.window()), integers(c, g.images()));
  }

  private static void col2im(Cases c, Geometry g) {
    c.add(
        ProductOps.col2im(g.y().pixels(), g.x().pixels(), g.window()),
        integers(c, Images.unfoldedDims(g.images(), g.window())));
  }

  private static void conv2d(Cases c, Geometry g) {
    c.add(
        ProductOps.conv2d(g.window()),
        integers(c, g.images()),
        integers(c, channels(c.random()), g.channels(), g.y().taps(), g.x().taps()));
  }

  private static BiConsumer<Cases, Geometry> pooling(Function<Window, Op> pool) {
    return (c, drawn) -> {
      Geometry g = drawn.forPooling();
      c.add(pool.apply(g.window()), integers(c, g.images()));
    };
  }

  static Dense integers(Cases c, int... dims) {
    return Dense.ofIntegers(
        c.dtype(), dims, i -> c.random().nextInt(2 * LARGEST_VALUE + 1) - LARGEST_VALUE);
  }

  private static int channels(Random random) {
    return oneOf(random, 1, 1, 1, 1, 2, 2, 3, 4, 8);
  }

  static int oneOf(Random random, int... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private record Geometry(int batch, int channels, Direction y, Direction x) {
    static Geometry draw(Random random) {
      return new Geometry(
          oneOf(random, 1, 2, 3),
          WindowSweep.channels(random),
          Direction.draw(random),
          Direction.draw(random));
    }

    Geometry forPooling() {
      return new Geometry(batch, channels, y.forPooling(), x.forPooling());
    }

    int[] images() {
      return Dims.of(batch, channels, y.pixels(), x.pixels());
    }

    Window window() {
      return Window.of(y.taps(), x.taps())
          .stride(y.stride(), x.stride())
          .padding(y.padding(), x.padding())
          .dilation(y.dilation(), x.dilation());
    }
  }

  /**
   * A window along one axis. The image follows from it, so that outputs of length 1 are common.
   *
   * @param unread how many pixels lie beyond the last position
   */
  record Direction(int taps, int stride, int padding, int dilation, int positions, int unread) {
    static Direction draw(Random random) {
      int stride = oneOf(random, 1, 1, 2, 2, 3, 4);
      return new Direction(
          oneOf(random, 1, 1, 2, 2, 3, 3, 4, 5),
          stride,
          oneOf(random, 0, 0, 0, 0, 1, 1, 2, 3),
          oneOf(random, 1, 1, 1, 1, 2, 3),
          oneOf(random, 1, 1, 1, 2, 2, 3, 4, 5),
          random.nextInt(stride));
    }

    Direction forPooling() {
      return new Direction(taps, stride, padding % taps, 1, positions, unread);
    }

    int pixels() {
      int padded = (positions - 1) * stride + (taps - 1) * dilation + 1 + unread;
      return Math.max(1, padded - 2 * padding);
    }
  }
}

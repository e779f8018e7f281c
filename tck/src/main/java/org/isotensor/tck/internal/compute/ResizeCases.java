package org.isotensor.tck.internal.compute;

import static org.isotensor.DType.FLOAT32;
import static org.isotensor.Interpolation.AREA;
import static org.isotensor.Interpolation.BILINEAR;
import static org.isotensor.Interpolation.BILINEAR_ALIGNED_CORNERS;
import static org.isotensor.Interpolation.NEAREST;
import static org.isotensor.tck.internal.compute.Cases.INF;
import static org.isotensor.tck.internal.compute.Cases.NAN;
import static org.isotensor.tck.internal.compute.Family.FLOATS;
import static org.isotensor.tck.internal.compute.Resampling.adaptiveAvgPool2d;
import static org.isotensor.tck.internal.compute.Resampling.resize;

import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.isotensor.Interpolation;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Dims;

/** Rules 19.5 to 19.8: adaptive pooling and resizing. */
final class ResizeCases {
  /** Adds a case of one resizing, on images with these dimensions. */
  @FunctionalInterface
  private interface Sample {
    void add(Cases c, Resampling resizing, int[] dims);
  }

  private ResizeCases() {}

  static Stream<Family> families() {
    return Stream.of(
        Family.of("19.5", "adaptiveAvgPool2d", FLOATS, ResizeCases::areas),
        sweep("19.5", "areas", ResizeCases::values, AREA),
        Family.of("19.6", "the nearest pixel", FLOATS, ResizeCases::nearest),
        sweep("19.6", "the nearest pixel", ResizeCases::copies, NEAREST),
        Family.of("19.7", "bilinear resizing", FLOATS, ResizeCases::bilinear),
        sweep("19.7", "bilinear resizing", ResizeCases::values, BILINEAR, BILINEAR_ALIGNED_CORNERS),
        Family.of("19.8", "gradients of resizing", FLOATS, ResizeCases::gradients),
        sweep("19.8", "gradients of resizing", ResizeCases::gradient, Interpolation.values()));
  }

  static void smooth(Cases c) {
    for (Interpolation how : Interpolation.values()) {
      c.add(resize(6, 8, how).forward(), c.values(1, 2, 3, 4));
      c.add(resize(2, 7, how).forward(), c.values(2, 1, 5, 3));
    }
    c.add(adaptiveAvgPool2d(1, 1).forward(), c.values(2, 3, 2, 2));
  }

  private static void areas(Cases c) {
    c.gives(row(c, 2, 4, 7), adaptiveAvgPool2d(1, 3).forward(), row(c, 1, 3, 5, 9));
    c.gives(row(c, 1, 2, 3), adaptiveAvgPool2d(1, 3).forward(), row(c, 1, 3));
    c.add(adaptiveAvgPool2d(1, 1).forward(), c.sprinkled(c.values(2, 9, 2, 2), 20, NAN, INF));
    c.add(adaptiveAvgPool2d(1, 1).forward(), c.filled(0.1, 1, 2, 100, 150));
    c.add(adaptiveAvgPool2d(1, 2).forward(), c.filled(0.1, 1, 1, 100, 300));
    c.add(adaptiveAvgPool2d(2, 2).forward(), c.values(0, 2, 3, 3));
    for (Op op :
        Stream.of(adaptiveAvgPool2d(2, 2), resize(2, 2, NEAREST))
            .map(Resampling::forward)
            .toList()) {
      c.refused(op, c.values(2, 3, 3));
      c.refused(op, c.values(1, 2, 0, 3));
    }
    c.refused(adaptiveAvgPool2d(0, 1).forward(), c.values(1, 1, 2, 2));
    c.refused(resize(1, -1, BILINEAR).forward(), c.values(1, 1, 2, 2));
    c.refused(resize(Integer.MAX_VALUE, 2, NEAREST).forward(), c.values(1, 1, 2, 2));
  }

  private static void nearest(Cases c) {
    c.gives(row(c, 1, 1, 2, 2, 3), resize(1, 5, NEAREST).forward(), row(c, 1, 2, 3));
    c.gives(row(c, 1, 3), resize(1, 2, NEAREST).forward(), row(c, 1, 2, 3, 4));
    // In float32, 23 times 14 / 46 falls just short of 7.
    c.add(resize(46, 46, NEAREST).forward(), c.values(1, 1, 14, 14));
    c.add(resize(46, 92, NEAREST).forward(), c.values(1, 1, 14, 14));
    c.add(resize(4, 6, NEAREST).forward(), c.fragile(2, 2, 2, 3));
  }

  private static void bilinear(Cases c) {
    c.gives(row(c, 0, 2, 6, 8), resize(1, 4, BILINEAR).forward(), row(c, 0, 8));
    c.gives(row(c, 4, 3), resize(1, 2, BILINEAR).forward(), row(c, 0, 8, 2, 4));
    c.gives(row(c, 0, 4, 8), resize(1, 3, BILINEAR_ALIGNED_CORNERS).forward(), row(c, 0, 8));
    c.gives(row(c, 5), resize(1, 1, BILINEAR_ALIGNED_CORNERS).forward(), row(c, 5, 8));
    // Far along an axis, a position in float32 has few digits left for the weights.
    c.add(resize(1, 3001, BILINEAR).forward(), c.values(1, 1, 1, 2000));
    c.add(resize(1, 2000, BILINEAR_ALIGNED_CORNERS).forward(), c.values(1, 1, 1, 1000));
  }

  private static void gradients(Cases c) {
    Dense pair = c.values(1, 1, 1, 2);
    c.gives(row(c, 3, 4), resize(1, 3, NEAREST).gradient(), pair, row(c, 1, 2, 4));
    c.gives(row(c, 9, 14), resize(1, 4, BILINEAR).gradient(), pair, row(c, 1, 8, 8, 6));
    c.gives(row(c, 3, 3), adaptiveAvgPool2d(1, 1).gradient(), pair, row(c, 6));
    gradient(c, resize(46, 46, NEAREST), Dims.of(1, 1, 14, 14));
  }

  private static void values(Cases c, Resampling resizing, int[] dims) {
    c.add(resizing.forward(), c.sprinkled(c.values(dims), 100, NAN, INF, -INF));
  }

  private static void copies(Cases c, Resampling resizing, int[] dims) {
    c.add(resizing.forward(), c.fragile(dims));
  }

  private static void gradient(Cases c, Resampling resizing, int[] dims) {
    Dense upstream = c.sprinkled(c.values(resizing.resultDims(dims)), 200, NAN, INF);
    c.add(resizing.gradient(), c.values(dims), upstream);
  }

  private static Dense row(Cases c, double... values) {
    return c.vector(values).reshape(1, 1, 1, values.length);
  }

  private static Family sweep(String rule, String what, Sample one, Interpolation... kinds) {
    return Family.large(
        rule,
        what + " between many small sizes",
        FLOATS,
        c -> {
          Random random = c.random();
          for (int left = (c.dtype() == FLOAT32 ? 80 : 30) * kinds.length; left > 0; left--) {
            int[] dims = IntStream.concat(random.ints(2, 1, 3), random.ints(2, 1, 10)).toArray();
            Interpolation how = kinds[left % kinds.length];
            one.add(c, resize(any(random, dims[2]), any(random, dims[3]), how), dims);
          }
        });
  }

  /** Libraries have paths of their own for simple ratios. */
  private static int any(Random random, int length) {
    return switch (random.nextInt(6)) {
      case 0 -> length;
      case 1 -> 2 * length;
      case 2 -> 2 * length - 1;
      case 3 -> Math.max(1, length / 2);
      default -> 1 + random.nextInt(16);
    };
  }
}

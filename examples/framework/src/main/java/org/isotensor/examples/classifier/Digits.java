package org.isotensor.examples.classifier;

import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Scope;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.examples.framework.Dataset;
import org.isotensor.random.Distribution;
import org.isotensor.random.Seed;

/** Generated images of seven-segment digits, so that the examples need no download. */
public final class Digits {
  private static final int SIDE = 16;
  private static final int SHIFTS = 5;
  private static final double NOISE = 0.35;

  /** The lit segments of each digit: top, right side (b, c), bottom, left side (e, f), middle. */
  private static final List<String> SEGMENTS =
      List.of(
          "abcdef", "bc", "abged", "abgcd", "fgbc", "afgcd", "afgedc", "abc", "abcdefg", "abcdfg");

  private Digits() {}

  /** Returns shifted, noisy digits {@code [count, 1, 16, 16]} with their labels. */
  static Dataset generate(Backend k, int count, Seed seed) {
    try (Scope scope = k.scope()) {
      Tensor labels =
          k.random(Distribution.integers(0, 10), Shape.of(count), DType.INT32, seed.fold("labels"));
      int[] digits = labels.toIntArray();
      int[] shifts =
          k.random(
                  Distribution.integers(0, SHIFTS),
                  Shape.of(count, 2),
                  DType.INT32,
                  seed.fold("shifts"))
              .toIntArray();
      Shape shape = Shape.of(count, 1, SIDE, SIDE);
      Tensor clean =
          k.tensorFrom(
              shape,
              DType.FLOAT32,
              sink -> {
                for (int i = 0; i < count; i++) {
                  sink.put(
                      FloatBuffer.wrap(
                          draw(digits[i], SIDE, shifts[2 * i], 2 + shifts[2 * i + 1], 5, 2)));
                }
              });
      return new Dataset(
          scope.keep(clean.add(k.randomNormal(shape, 0, NOISE, seed.fold("noise")))),
          scope.keep(labels));
    }
  }

  /** Draws a digit in ones, with strokes of this length and thickness, on a square of zeros. */
  public static float[] draw(int digit, int side, int top, int left, int length, int thickness) {
    float[] pixels = new float[side * side];
    SEGMENTS
        .get(digit)
        .chars()
        .forEach(
            segment -> {
              boolean across = "adg".indexOf(segment) >= 0;
              int y = top + length * (segment == 'd' ? 2 : "ceg".indexOf(segment) >= 0 ? 1 : 0);
              int x = left + ("bc".indexOf(segment) >= 0 ? length : 0);
              for (int row = y; row < y + thickness + (across ? 0 : length); row++) {
                Arrays.fill(
                    pixels, row * side + x, row * side + x + thickness + (across ? length : 0), 1);
              }
            });
    return pixels;
  }
}

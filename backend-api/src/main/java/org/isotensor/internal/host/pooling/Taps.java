package org.isotensor.internal.host.pooling;

import java.util.stream.IntStream;
import org.isotensor.Interpolation;
import org.isotensor.spi.WindowAxis;
import org.jspecify.annotations.Nullable;

/**
 * The run of pixels that each position reads along one axis. A window is cut to the image, so its
 * padding costs nothing.
 */
final class Taps {
  final int pixels;
  final int positions;
  final int[] first;
  final int[] end;

  /** What a mean at each position is divided by, or null if these taps are not averaged. */
  final int @Nullable [] divisors;

  /** Two for each position, for its first pixel and the next; or null if all are 1. */
  final double @Nullable [] weights;

  private Taps(int pixels, int positions, int @Nullable [] divisors, double @Nullable [] weights) {
    this.pixels = pixels;
    this.positions = positions;
    this.first = new int[positions];
    this.end = new int[positions];
    this.divisors = divisors;
    this.weights = weights;
  }

  static Taps windows(int pixels, int positions, int size, WindowAxis axis, boolean countsPadding) {
    int[] divisors = new int[positions];
    Taps taps = new Taps(pixels, positions, divisors, null);
    for (int i = 0; i < positions; i++) {
      long start = (long) i * axis.stride() - axis.before();
      long stop = Math.min(start + size, (long) pixels + axis.after());
      taps.first[i] = (int) Math.max(start, 0);
      taps.end[i] = (int) Math.min(stop, pixels);
      divisors[i] = countsPadding ? (int) (stop - start) : taps.count(i);
    }
    return taps;
  }

  static Taps resized(int pixels, int positions, Interpolation interpolation) {
    if (pixels == positions) {
      return identity(pixels);
    }
    return switch (interpolation) {
      case NEAREST -> nearest(pixels, positions);
      case BILINEAR -> linear(pixels, positions, pixels - positions, 2L * pixels, 2L * positions);
      case BILINEAR_ALIGNED_CORNERS ->
          linear(pixels, positions, 0, pixels - 1, Math.max(1, positions - 1));
      case AREA -> areas(pixels, positions);
    };
  }

  static Taps identity(int pixels) {
    Taps taps = new Taps(pixels, pixels, null, null);
    for (int i = 0; i < pixels; i++) {
      taps.first[i] = i;
      taps.end[i] = i + 1;
    }
    return taps;
  }

  private static Taps nearest(int pixels, int positions) {
    Taps taps = new Taps(pixels, positions, null, null);
    float scale = (float) pixels / (float) positions;
    for (int i = 0; i < positions; i++) {
      taps.first[i] = Math.min((int) ((float) i * scale), pixels - 1);
      taps.end[i] = taps.first[i] + 1;
    }
    return taps;
  }

  /** Position {@code i} lies at {@code (start + i * step) / unit}, which integers hold exactly. */
  private static Taps linear(int pixels, int positions, long start, long step, long unit) {
    double[] weights = new double[Math.multiplyExact(2, positions)];
    Taps taps = new Taps(pixels, positions, null, weights);
    for (int i = 0; i < positions; i++) {
      long place = Math.min(Math.max(start + i * step, 0), (pixels - 1) * unit);
      long beyond = place % unit;
      taps.first[i] = (int) (place / unit);
      taps.end[i] = Math.min(taps.first[i] + 1, pixels - 1) + 1;
      weights[2 * i] = (double) (unit - beyond) / unit;
      weights[2 * i + 1] = (double) beyond / unit;
    }
    return taps;
  }

  private static Taps areas(int pixels, int positions) {
    int[] divisors = new int[positions];
    Taps taps = new Taps(pixels, positions, divisors, null);
    for (int i = 0; i < positions; i++) {
      taps.first[i] = (int) ((long) i * pixels / positions);
      taps.end[i] = (int) (((i + 1L) * pixels - 1) / positions + 1);
      divisors[i] = taps.count(i);
    }
    return taps;
  }

  int count(int position) {
    return end[position] - first[position];
  }

  int widest() {
    return IntStream.range(0, positions).map(this::count).max().orElseThrow();
  }

  int divisor(int position) {
    return divisors == null ? 1 : divisors[position];
  }

  /** Says whether each position is just the pixel in its place. */
  boolean isIdentity() {
    return pixels == positions
        && IntStream.range(0, positions).allMatch(i -> first[i] == i && count(i) == 1);
  }
}

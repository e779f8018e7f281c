package org.isotensor.internal.generator;

import org.isotensor.random.Distribution.TruncatedNormal;

/** Where a truncated normal's bounds lie, as probabilities and as values. */
final class Truncation {
  /** In standard deviations. The probability beyond is 0 in float64. */
  private static final double FARTHEST = 40;

  private static final double SQRT_TWO_PI = 2.5066282746310007;
  private static final int SERIES_TERMS = 24;
  private static final int FRACTION_TERMS = 100;

  /** The probability below the lower bound. */
  final double below;

  /** The probability above the upper bound. */
  final double above;

  /** The probability between the bounds. */
  final double mass;

  Truncation(TruncatedNormal normal) {
    double lower = Math.max(normal.lower(), -FARTHEST);
    double upper = Math.min(normal.upper(), FARTHEST);
    below = tail(-lower);
    above = tail(upper);
    // Subtracting the two smaller tails keeps the digits of a far interval.
    mass = lower > 0 ? tail(lower) - above : tail(-upper) - below;
  }

  static double lowest(TruncatedNormal normal) {
    return Math.max(normal.lower(), -FARTHEST) * normal.stddev() + normal.mean();
  }

  static double highest(TruncatedNormal normal) {
    return Math.min(normal.upper(), FARTHEST) * normal.stddev() + normal.mean();
  }

  /** Returns the probability that a standard normal exceeds x. */
  private static double tail(double x) {
    if (x < 0) {
      return 1 - tail(-x);
    }
    double square = x * x;
    double density = StrictMath.exp(-0.5 * square) / SQRT_TWO_PI;
    if (x <= 2) {
      double series = 1;
      for (int k = SERIES_TERMS; k >= 1; k--) {
        series = 1 + series * (square / (2 * k + 1));
      }
      return 0.5 - density * x * series;
    }
    double fraction = x;
    for (int k = FRACTION_TERMS; k >= 1; k--) {
      fraction = x + k / fraction;
    }
    return density / fraction;
  }
}

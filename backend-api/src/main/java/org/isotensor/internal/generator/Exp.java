package org.isotensor.internal.generator;

/**
 * The float64 exponential of the stream: {@code 2^k exp(r)}, with a Taylor polynomial. The power is
 * made as {@code 2^(k - 1)}, whose bits are those of 0 for the least k, and finite for the
 * greatest.
 */
public final class Exp {
  static final double LEAST = -708.5;
  static final double MOST = 710;

  /** Adding this rounds to a whole number, and leaves it in the low bits. */
  private static final double ROUNDER = 0x1.8p52;

  private static final double LOG2_E = 1.4426950408889634;

  // The first has so few digits that its product with k is exact.
  private static final double LN2_HIGH = 0x1.62e42feep-1;
  private static final double LN2_LOW = 0x1.a39ef35793c76p-33;

  private Exp() {}

  /** Takes an x from {@link #LEAST} to {@link #MOST}. */
  public static double exp(double x) {
    double biased = x * LOG2_E + ROUNDER;
    double r = rest(x, biased - ROUNDER);
    return lowTerms(highTerms(r), r) * 2 * halfPower(biased);
  }

  /** The same for an array, in loops that are short enough to be vectorized. */
  static void exp(double[] x, double[] scratch, int count) {
    polynomialStarts(x, scratch, count);
    polynomialEnds(x, scratch, count);
    for (int i = 0; i < count; i++) {
      x[i] = scratch[i] * halfPower(x[i]);
    }
  }

  private static void polynomialStarts(double[] x, double[] sums, int count) {
    for (int i = 0; i < count; i++) {
      sums[i] = highTerms(rest(x[i], x[i] * LOG2_E + ROUNDER - ROUNDER));
    }
  }

  private static void polynomialEnds(double[] x, double[] sums, int count) {
    for (int i = 0; i < count; i++) {
      double biased = x[i] * LOG2_E + ROUNDER;
      sums[i] = lowTerms(sums[i], rest(x[i], biased - ROUNDER)) * 2;
      x[i] = biased;
    }
  }

  private static double rest(double x, double k) {
    return x - k * LN2_HIGH - k * LN2_LOW;
  }

  private static double highTerms(double r) {
    double sum = 1.0 / 6227020800L * r + 1.0 / 479001600;
    sum = sum * r + 1.0 / 39916800;
    sum = sum * r + 1.0 / 3628800;
    sum = sum * r + 1.0 / 362880;
    sum = sum * r + 1.0 / 40320;
    sum = sum * r + 1.0 / 5040;
    return sum * r + 1.0 / 720;
  }

  private static double lowTerms(double highTerms, double r) {
    double sum = highTerms * r + 1.0 / 120;
    sum = sum * r + 1.0 / 24;
    sum = sum * r + 1.0 / 6;
    sum = sum * r + 0.5;
    return (sum * r + 1) * r + 1;
  }

  private static double halfPower(double biased) {
    return Double.longBitsToDouble(
        (Double.doubleToRawLongBits(biased) + Double.MAX_EXPONENT - 1) << 52);
  }
}

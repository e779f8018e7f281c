package org.isotensor.internal.host.elementwise;

/**
 * The float64 exponential, as {@code 2^(n/128) * exp(r)} with a table and a Taylor polynomial. It
 * is faster than {@link StrictMath#exp}, and as independent of the JVM.
 */
final class DoubleExp {
  private static final int TABLE_BITS = 7;
  private static final int STEPS = 1 << TABLE_BITS;
  private static final int SIGNIFICAND_BITS = 52;

  /** Adding this rounds to a whole number, and leaves it in the low bits. */
  static final double ROUNDER = 0x1.8p52;

  static final double LN2_HIGH = 0x1.62e42fefa39efp-1;
  static final double LN2_LOW = 0x1.abc9e3b39803fp-56;

  /** Below this magnitude, the result and its power of two are normal numbers. */
  private static final double ORDINARY = 700;

  /** Past this magnitude, the result is 0 or infinite. */
  private static final double LIMIT = 750;

  private static final double TANH_LIMIT = 20;

  // 2^(1/128), to twice the precision.
  private static final double ROOT_HIGH = 0x1.0163da9fb3335p+0;
  private static final double ROOT_LOW = 0x1.b61299ab8cdb7p-54;

  /** The rounded values of {@code 2^(j/128)}, and the relative amounts by which they fall short. */
  private static final double[] POWERS = new double[STEPS];

  private static final double[] SHORTFALLS = new double[STEPS];

  static {
    double high = 1;
    double low = 0;
    for (int j = 0; j < STEPS; j++) {
      POWERS[j] = high;
      SHORTFALLS[j] = low / high;
      double product = high * ROOT_HIGH;
      double rest = Math.fma(high, ROOT_HIGH, -product) + (high * ROOT_LOW + low * ROOT_HIGH);
      high = product + rest;
      low = rest - (high - product);
    }
  }

  private DoubleExp() {}

  static double exp(double x) {
    return exp(x, 0);
  }

  /** Returns {@code exp(x + correction)}, for a tiny correction. */
  static double exp(double x, double correction) {
    double biased = Math.fma(x, STEPS / LN2_HIGH, ROUNDER);
    int n = (int) Double.doubleToRawLongBits(biased);
    double power = POWERS[n & (STEPS - 1)];
    double unscaled = Math.fma(power, excess(x, correction, biased - ROUNDER, n), power);
    if (Math.abs(x) < ORDINARY) {
      return unscaled * twoToThe(n);
    } else if (Math.abs(x) > LIMIT) {
      return x < 0 ? 0 : Double.POSITIVE_INFINITY;
    }
    return Math.scalb(unscaled, n >> TABLE_BITS);
  }

  static double tanh(double x) {
    double size = Math.abs(x);
    double twice = 2 * (size > TANH_LIMIT ? TANH_LIMIT : size);
    double biased = Math.fma(twice, STEPS / LN2_HIGH, ROUNDER);
    int n = (int) Double.doubleToRawLongBits(biased);
    double power = POWERS[n & (STEPS - 1)] * twoToThe(n);
    double expm1 = Math.fma(power, excess(twice, 0, biased - ROUNDER, n), power - 1);
    return Math.copySign(expm1 / (expm1 + 2), x);
  }

  /** Returns the relative amount by which the exponential exceeds the table's power for n. */
  private static double excess(double x, double correction, double steps, int n) {
    double r =
        Math.fma(steps, -LN2_HIGH / STEPS, x) + Math.fma(steps, -LN2_LOW / STEPS, correction);
    double p = Math.fma(Math.fma(r, 1.0 / 720, 1.0 / 120), r, 1.0 / 24);
    p = Math.fma(Math.fma(p, r, 1.0 / 6), r, 0.5);
    return Math.fma(p, r * r, r + SHORTFALLS[n & (STEPS - 1)]);
  }

  /** Returns 2 to the whole part of {@code n / 128}. */
  private static double twoToThe(int n) {
    return Double.longBitsToDouble(
        (long) ((n >> TABLE_BITS) + Double.MAX_EXPONENT) << SIGNIFICAND_BITS);
  }
}

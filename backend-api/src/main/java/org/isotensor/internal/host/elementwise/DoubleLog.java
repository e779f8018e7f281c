package org.isotensor.internal.host.elementwise;

import static org.isotensor.internal.host.elementwise.DoubleExp.LN2_HIGH;
import static org.isotensor.internal.host.elementwise.DoubleExp.LN2_LOW;

/**
 * The float64 logarithm. It writes x as {@code 2^k * z} with z from about 0.75 to 1.5, multiplies z
 * by the inverse of the nearest of 128 centres, and takes a Taylor polynomial of what is left. One
 * centre is 1, so nothing cancels near 1.
 */
public final class DoubleLog {
  static final int CENTRES = 128;

  private static final int SIGNIFICAND_BITS = 52;
  private static final int CENTRE_SHIFT = SIGNIFICAND_BITS - 7;
  private static final long FIRST_CENTRE = Double.doubleToRawLongBits(0.75);
  private static final long FIRST_EDGE = FIRST_CENTRE - (1L << (CENTRE_SHIFT - 1));

  static final double[] INVERSES = new double[CENTRES];

  /** The logarithms that undo {@link #INVERSES}. */
  static final double[] LOGS = new double[CENTRES];

  static {
    for (int j = 0; j < CENTRES; j++) {
      INVERSES[j] = 1 / Double.longBitsToDouble(FIRST_CENTRE + ((long) j << CENTRE_SHIFT));
      LOGS[j] = 0 - StrictMath.log(INVERSES[j]);
    }
  }

  private DoubleLog() {}

  public static double log(double x) {
    if (!isOrdinary(x)) {
      return x == 0 ? Double.NEGATIVE_INFINITY : x < 0 ? Double.NaN : StrictMath.log(x);
    }
    long bits = Double.doubleToRawLongBits(x);
    int k = exponent(bits);
    int j = centre(bits);
    double r = Math.fma(significand(bits, k), INVERSES[j], -1);
    double small = Math.fma(Math.fma(cubicFactor(r), r, -0.5), r * r, Math.fma(k, LN2_LOW, r));
    return Math.fma(k, LN2_HIGH, LOGS[j]) + small;
  }

  /** Returns {@code log(1 + x)} for a finite x from 0 on, making up for the rounding of the sum. */
  static double logOfOnePlus(double x) {
    double sum = 1 + x;
    return log(sum) + (x - (sum - 1)) / sum;
  }

  static boolean isOrdinary(double x) {
    return x >= Double.MIN_NORMAL && x <= Double.MAX_VALUE;
  }

  static int exponent(long bits) {
    return (int) ((bits - FIRST_EDGE) >> SIGNIFICAND_BITS);
  }

  static int centre(long bits) {
    return (int) ((bits - FIRST_EDGE) >> CENTRE_SHIFT) & (CENTRES - 1);
  }

  static double significand(long bits, int exponent) {
    return Double.longBitsToDouble(bits - ((long) exponent << SIGNIFICAND_BITS));
  }

  /** Returns {@code (log(1 + r) - r + r^2 / 2) / r^3}, for magnitudes up to 1/256. */
  static double cubicFactor(double r) {
    double p = Math.fma(Math.fma(r, -1.0 / 8, 1.0 / 7), r, -1.0 / 6);
    return Math.fma(Math.fma(Math.fma(p, r, 1.0 / 5), r, -1.0 / 4), r, 1.0 / 3);
  }
}

package org.isotensor.internal.generator;

/** The float64 logarithm of the stream, in steps that a loop can take one at a time. */
public final class Logarithm {
  private static final long SQRT_HALF_BITS = 0x3fe6a09e667f3bcdL;
  private static final double MINUS_TWO_LN_2 = -1.3862943611198906;

  private Logarithm() {}

  /** Returns -2 ln x, for a positive x that is not subnormal. */
  static double minusTwoLog(double x) {
    return mantissaPart(mantissa(x)) + exponentPart(x);
  }

  /** Returns ln x, for such an x. */
  public static double log(double x) {
    return -0.5 * minusTwoLog(x);
  }

  /** Replaces each such x by -ln x. */
  static void minusLog(double[] x, double[] scratch, int count) {
    for (int i = 0; i < count; i++) {
      split(x[i], x, scratch, i);
    }
    halveSums(x, scratch, count);
  }

  static void split(double x, double[] mantissas, double[] exponentParts, int at) {
    mantissas[at] = mantissa(x);
    exponentParts[at] = exponentPart(x);
  }

  /** Replaces the mantissas of numbers that are {@link #split} by their negated logarithms. */
  static void halveSums(double[] mantissas, double[] exponentParts, int count) {
    for (int i = 0; i < count; i++) {
      mantissas[i] = (mantissaPart(mantissas[i]) + exponentParts[i]) * 0.5;
    }
  }

  /** Returns x, scaled by a power of two to lie between sqrt(1/2) and sqrt(2). */
  static double mantissa(double x) {
    long shifted = Double.doubleToRawLongBits(x) - SQRT_HALF_BITS;
    return Double.longBitsToDouble((shifted & 0xfffffffffffffL) + SQRT_HALF_BITS);
  }

  /** Returns -2 ln of that power of two. */
  static double exponentPart(double x) {
    return (int) ((Double.doubleToRawLongBits(x) - SQRT_HALF_BITS) >> 52) * MINUS_TWO_LN_2;
  }

  /** Returns -2 ln of a mantissa. */
  static double mantissaPart(double mantissa) {
    double s = (mantissa - 1) / (mantissa + 1);
    double t = s * s;
    double sum = -0.29619714289794 * t - 0.306250282238476;
    sum = sum * t - 0.36367264408756506;
    sum = sum * t - 0.4444439409417797;
    sum = sum * t - 0.5714285752146374;
    sum = sum * t - 0.7999999999860388;
    sum = sum * t - 1.333333333333353;
    return s * (sum * t - 4);
  }
}

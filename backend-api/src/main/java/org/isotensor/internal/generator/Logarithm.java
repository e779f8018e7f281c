package org.isotensor.internal.generator;

/** The float64 logarithm of the stream, in steps that a loop can take one at a time. */
final class Logarithm {
  private static final long SQRT_HALF_BITS = 0x3fe6a09e667f3bcdL;
  private static final double MINUS_TWO_LN_2 = -1.3862943611198906;

  private Logarithm() {}

  /** Returns -2 ln x, for a positive x that is not subnormal. */
  static double minusTwoLog(double x) {
    return mantissaPart(mantissa(x)) + exponentPart(x);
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

package org.isotensor.internal.host.elementwise;

import static org.isotensor.internal.host.elementwise.DoubleExp.LN2_HIGH;
import static org.isotensor.internal.host.elementwise.DoubleLog.log;
import static org.isotensor.internal.host.elementwise.DoubleLog.logOfOnePlus;

/** The float64 inverse hyperbolic functions, each as {@code log(1 + t)} so that nothing cancels. */
final class InverseHyperbolic {
  /** From here on, {@code sqrt(x * x + 1)} and {@code sqrt(x * x - 1)} round to x. */
  private static final double LARGE = 0x1p28;

  private InverseHyperbolic() {}

  static double asinh(double x) {
    double size = Math.abs(x);
    if (size >= LARGE) {
      return Math.copySign(log(size) + LN2_HIGH, x);
    }
    double root = Math.sqrt(Math.fma(size, size, 1));
    return Math.copySign(logOfOnePlus(Math.fma(size, size / (1 + root), size)), x);
  }

  static double acosh(double x) {
    if (x >= LARGE) {
      return log(x) + LN2_HIGH;
    }
    return x < 1 ? Double.NaN : logOfOnePlus(x - 1 + Math.sqrt(Math.fma(x, x, -1)));
  }

  static double atanh(double x) {
    double size = Math.abs(x);
    if (size >= 1) {
      return size == 1 ? x * Double.POSITIVE_INFINITY : Double.NaN;
    }
    return Math.copySign(0.5 * logOfOnePlus((size + size) / (1 - size)), x);
  }
}

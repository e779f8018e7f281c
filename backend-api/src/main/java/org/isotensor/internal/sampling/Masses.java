package org.isotensor.internal.sampling;

import static org.isotensor.internal.generator.Logarithm.log;

/** Logarithms of probabilities, in Loader's form, in which nothing large cancels. */
final class Masses {
  /** Stirling's series is as exact as a double from here on. */
  private static final int LEAST_FOR_SERIES = 16;

  private static final double[] LOG_FACTORIALS = new double[LEAST_FOR_SERIES];

  static {
    double factorial = 1;
    for (int k = 1; k < LEAST_FOR_SERIES; k++) {
      factorial *= k;
      LOG_FACTORIALS[k] = log(factorial);
    }
  }

  private Masses() {}

  static double logPoisson(double k, double rate) {
    if (k < LEAST_FOR_SERIES) {
      return k == 0 ? -rate : k * log(rate) - rate - LOG_FACTORIALS[(int) k];
    }
    double r = 1 / k;
    double t = r * r;
    double stirling =
        r * ((((1.0 / 1188 * t - 1.0 / 1680) * t + 1.0 / 1260) * t - 1.0 / 360) * t + 1.0 / 12);
    return -0.5 * log(2 * Math.PI * k) - stirling - deviance(k, rate);
  }

  /** Returns {@code log(1 - p)} for a p below 0.1. */
  static double logOfComplement(double p) {
    double s = p / (2 - p);
    return -2 * (s + excessOfAtanh(s));
  }

  private static double deviance(double k, double rate) {
    double s = (k - rate) / (k + rate);
    return Math.abs(s) < 0.1
        ? (k - rate) * s + 2 * k * excessOfAtanh(s)
        : k * log(k / rate) + rate - k;
  }

  /** Returns {@code atanh(s) - s} for magnitudes below 0.1. */
  private static double excessOfAtanh(double s) {
    double t = s * s;
    double sum = ((1.0 / 17 * t + 1.0 / 15) * t + 1.0 / 13) * t + 1.0 / 11;
    return s * t * ((((sum * t + 1.0 / 9) * t + 1.0 / 7) * t + 1.0 / 5) * t + 1.0 / 3);
  }
}

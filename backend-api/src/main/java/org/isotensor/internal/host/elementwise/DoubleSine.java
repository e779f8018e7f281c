package org.isotensor.internal.host.elementwise;

/**
 * The float64 sine and cosine, as Taylor polynomials around the nearest multiple of a right angle.
 * A table picks the polynomial, since a branch on the quadrant would be hard to predict.
 */
final class DoubleSine {
  // Pi / 2, to three times the precision.
  private static final double RIGHT_HIGH = 0x1.921fb54442d18p0;
  private static final double RIGHT_MIDDLE = 0x1.1a62633145c07p-54;
  private static final double RIGHT_LOW = -0x1.f1976b7ed8fbcp-110;

  /** Up to this magnitude, those three parts leave an accurate remainder. */
  private static final double ORDINARY = 0x1p30;

  private static final int TERMS = 9;

  /**
   * For each quadrant, the coefficients of sin(r) / r or cos(r) in powers of r^2, with its sign.
   */
  private static final double[][] SERIES = new double[4][TERMS];

  static {
    double factorial = 1;
    for (int power = 0; power < 2 * TERMS; factorial *= ++power) {
      double coefficient = (power % 4 < 2 ? 1 : -1) / factorial;
      SERIES[1 - power % 2][power / 2] = coefficient;
      SERIES[3 - power % 2][power / 2] = -coefficient;
    }
  }

  private DoubleSine() {}

  static double sin(double x) {
    return x == 0 ? x : Math.abs(x) < ORDINARY ? turnedSine(x, 0) : StrictMath.sin(x);
  }

  static double cos(double x) {
    return Math.abs(x) < ORDINARY ? turnedSine(x, 1) : StrictMath.cos(x);
  }

  private static double turnedSine(double x, int rightAngles) {
    double biased = Math.fma(x, 1 / RIGHT_HIGH, DoubleExp.ROUNDER);
    double k = biased - DoubleExp.ROUNDER;
    double r = Math.fma(k, -RIGHT_LOW, Math.fma(k, -RIGHT_MIDDLE, Math.fma(k, -RIGHT_HIGH, x)));
    int quadrant = ((int) Double.doubleToRawLongBits(biased) + rightAngles) & 3;
    double[] series = SERIES[quadrant];
    double square = r * r;
    double sum = series[TERMS - 1];
    for (int term = TERMS - 2; term >= 0; term--) {
      sum = Math.fma(sum, square, series[term]);
    }
    double isCosine = quadrant & 1;
    return sum * Math.fma(r, 1 - isCosine, isCosine);
  }
}

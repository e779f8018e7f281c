package org.isotensor.tck.internal.compute.reference;

/**
 * A set of numbers less their mean, over their deviation.
 *
 * @param deviation the root of the variance plus epsilon
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
record Standardized(double[] values, double mean, double variance, double deviation) {
  /** Takes 0 for the mean unless {@code isCentred}. */
  static Standardized of(double[] set, double epsilon, boolean isCentred) {
    double largest = 0;
    for (double v : set) {
      largest = Double.isFinite(v) ? Math.max(largest, Math.abs(v)) : largest;
    }
    // In units of the largest magnitude, so that no square is out of range.
    int exponent = largest == 0 ? 0 : Math.getExponent(largest);
    double[] values = new double[set.length];
    for (int i = 0; i < set.length; i++) {
      values[i] = Math.scalb(set[i], -exponent);
    }
    // The first subtraction leaves its mean's rounding error in every element.
    double mean = isCentred ? subtractMean(values) + subtractMean(values) : 0;
    Total squares = new Total();
    for (double v : values) {
      squares.addProduct(v, v);
    }
    double variance = squares.value() / set.length;
    double sigma = StrictMath.hypot(Math.sqrt(variance), Math.scalb(Math.sqrt(epsilon), -exponent));
    for (int i = 0; i < set.length; i++) {
      values[i] /= sigma;
    }
    return new Standardized(
        values,
        Math.scalb(mean, exponent),
        Math.scalb(variance, 2 * exponent),
        Math.scalb(sigma, exponent));
  }

  private static double subtractMean(double[] values) {
    double mean = Total.of(values).value() / values.length;
    for (int i = 0; i < values.length; i++) {
      values[i] -= mean;
    }
    return mean;
  }
}

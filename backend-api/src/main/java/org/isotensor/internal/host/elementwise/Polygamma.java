package org.isotensor.internal.host.elementwise;

import java.util.function.DoubleUnaryOperator;

/**
 * The float64 derivative of digamma of an order n from 1 on. That is {@code (-1)^(n+1) n!} times
 * the sum of {@code (x + k)^-(n+1)} over all k from 0 on.
 */
final class Polygamma implements DoubleUnaryOperator {
  /** From this far above the order on, the asymptotic series is accurate. */
  private static final int MARGIN = 9;

  private final int order;
  private final double factor;
  private final double[] series;

  Polygamma(int order) {
    this.order = order;
    double signedFactorial = -1;
    for (int j = 1; j <= order; j++) {
      signedFactorial *= -j;
    }
    this.factor = signedFactorial;
    this.series = Gamma.series(m -> m / binomial(order, m - 1));
  }

  @Override
  public double applyAsDouble(double x) {
    if (x >= 0 || Double.isNaN(x)) {
      return factor * sumFrom(x);
    }
    // The terms above 0, and those below 0 less the ones below x.
    double below = sumFrom(Math.ceil(x) - x) - sumFrom(1 - x);
    return factor * (sumFrom(x - Math.floor(x)) + (order % 2 == 0 ? -below : below));
  }

  /** Adds the small terms first: the series for the far ones, and then each of the near ones. */
  private double sumFrom(double x) {
    int near = (int) Math.max(Math.ceil(order + MARGIN - x), 0);
    double inverse = 1 / (x + near);
    double corrections = Math.fma(ScalarMath.polynomial(series, inverse * inverse), inverse, 0.5);
    double sum = Math.fma(corrections, inverse, 1.0 / order) * power(inverse, order);
    for (int k = near - 1; k > 0; k--) {
      sum += power(1 / (x + k), order + 1);
    }
    // Adding k = 0 to x would lose the sign of a zero.
    return near > 0 ? sum + power(1 / x, order + 1) : sum;
  }

  private static double power(double base, int exponent) {
    double product = base;
    for (int j = 1; j < exponent; j++) {
      product *= base;
    }
    return product;
  }

  /** Returns the number of ways to choose k of n + k. */
  private static double binomial(int n, int k) {
    double ways = 1;
    for (int j = 1; j <= k; j++) {
      ways = ways * (n + j) / j;
    }
    return ways;
  }
}

package org.isotensor.tck.internal.compute.reference;

import static java.lang.Math.PI;

import java.util.function.DoubleUnaryOperator;
import org.apache.commons.numbers.gamma.Erfc;
import org.apache.commons.numbers.gamma.InverseErf;
import org.apache.commons.numbers.gamma.LogGamma;
import org.isotensor.DType;

/** The references of rules 23.6 and 23.7. Commons Numbers' digamma has only eight digits. */
public final class SpecialFunctions {
  private static final int ULPS = 16;

  /** The sums are taken term by term up to here, and by Euler and Maclaurin's formula beyond. */
  private static final int NEAR = 30;

  /** B(2), B(4) and so on. */
  private static final double[] BERNOULLI = {1.0 / 6, -1.0 / 30, 1.0 / 42, -1.0 / 30, 5.0 / 66};

  // The positive zero of digamma, and what rounding took from it.
  private static final double ZERO = 1.4616321449683622;
  private static final double ZERO_ERROR = 9.549995429965697e-17;

  private SpecialFunctions() {}

  public static Estimate erfc(DType dtype, double x) {
    return Unary.withinUlps(ULPS, dtype, Erfc.value(x));
  }

  public static Estimate erfInv(DType dtype, double x) {
    return Unary.withinUlps(ULPS, dtype, Math.copySign(InverseErf.value(x), x));
  }

  public static Estimate lgamma(DType dtype, double x) {
    return reflected(dtype, x, SpecialFunctions::logOfGamma);
  }

  public static Estimate digamma(DType dtype, double x) {
    return reflected(dtype, x, SpecialFunctions::slopeOfLogOfGamma);
  }

  /** Below 0 a result is the difference of two terms, one of which is the value at 1 - x. */
  private static Estimate reflected(DType dtype, double x, DoubleUnaryOperator function) {
    double y = function.applyAsDouble(x);
    double scale = Math.abs(y) + (x < 0 ? 1 + Math.abs(function.applyAsDouble(1 - x)) : 0);
    return new Estimate(y, Unary.withinUlps(ULPS, dtype, scale).bound());
  }

  private static double logOfGamma(double x) {
    if (Double.isInfinite(x) || isPole(x)) {
      return Double.POSITIVE_INFINITY;
    } else if (x < 0) {
      double sine = Math.abs(StrictMath.sin(PI * Math.IEEEremainder(x, 1)));
      return StrictMath.log(PI) - StrictMath.log(sine) - LogGamma.value(1 - x);
    }
    return LogGamma.value(x) + 0.0;
  }

  /** Sums the differences between the terms for x and for the zero, which all have one sign. */
  private static double slopeOfLogOfGamma(double x) {
    if (x == 0 || x == Double.POSITIVE_INFINITY) {
      return x == 0 ? -1 / x : x;
    } else if (x < 0) {
      return isPole(x)
          ? Double.NaN
          : slopeOfLogOfGamma(1 - x) - PI / StrictMath.tan(PI * Math.IEEEremainder(x, 1));
    }
    double distance = x - ZERO - ZERO_ERROR;
    Total total = new Total();
    for (int k = 0; k < NEAR; k++) {
      total.add(distance / (ZERO + k) / (x + k));
    }
    double far = ZERO + NEAR;
    double logOfRatio = StrictMath.log1p(distance / far);
    total.add(logOfRatio);
    total.add(distance / (x + NEAR) / (2 * far));
    double power = 1;
    for (int m = 2; m <= 2 * BERNOULLI.length; m += 2) {
      power *= far * far;
      total.add(-BERNOULLI[m / 2 - 1] / m / power * StrictMath.expm1(-m * logOfRatio));
    }
    return total.value();
  }

  /** Returns a derivative of digamma. It takes a step for each whole number from x to 0. */
  public static Estimate polygamma(int order, DType dtype, double x) {
    if (x < 0 && isPole(x)) {
      boolean hasLimit = order % 2 == 1 && Double.isFinite(x);
      return new Estimate(hasLimit ? Double.POSITIVE_INFINITY : Double.NaN, 0);
    }
    Total total = new Total();
    double far = x;
    for (int k = 1; far < NEAR + 2 * order; far = x + k++) {
      total.add(StrictMath.pow(far, -order - 1));
    }
    double power = StrictMath.pow(far, -order);
    total.add(power / order);
    total.add(power / far / 2);
    double term = power / order;
    for (int m = 2; m <= 2 * BERNOULLI.length; m += 2) {
      term *= (order + m - 2.0) * (order + m - 1) / (m * (m - 1)) / far / far;
      total.add(BERNOULLI[m / 2 - 1] * term);
    }
    double factorial = 1;
    for (int j = 2; j <= order; j++) {
      factorial *= j;
    }
    Estimate sum = total.within((32 + 8 * order) * Rounding.unit(dtype));
    return new Estimate(
        (order % 2 == 1 ? factorial : -factorial) * sum.value(), factorial * sum.bound());
  }

  private static boolean isPole(double x) {
    return x <= 0 && x == Math.floor(x);
  }
}

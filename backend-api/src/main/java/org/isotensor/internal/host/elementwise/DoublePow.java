package org.isotensor.internal.host.elementwise;

import static org.isotensor.internal.host.elementwise.DoubleExp.LN2_HIGH;
import static org.isotensor.internal.host.elementwise.DoubleExp.LN2_LOW;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;

/**
 * The float64 power, as {@code exp(y log x)}. The exponential magnifies the logarithm's error up to
 * 700 times, so this follows {@link DoubleLog} while keeping what each rounding loses. {@link
 * StrictMath#pow} is slower, and hundreds of ulps off for a base near 1 and an exponent above 2^31.
 */
final class DoublePow {
  private static final int SERIES_TERMS = 18;

  /** What rounding took from each of {@link DoubleLog#LOGS}. */
  private static final double[] LOG_ERRORS = new double[DoubleLog.CENTRES];

  static {
    Arrays.setAll(LOG_ERRORS, DoublePow::logError);
  }

  private DoublePow() {}

  static double pow(double base, double exponent) {
    if (exponent == 2) {
      return base * base;
    }
    double size = Math.abs(base);
    if (!DoubleLog.isOrdinary(size) || !Double.isFinite(exponent)) {
      // C gives 1, and Java does not, for 1 to any power and for -1 to an infinite one.
      return base == 1 || (base == -1 && Double.isInfinite(exponent))
          ? 1
          : StrictMath.pow(base, exponent);
    }
    double power = ordinaryPow(size, exponent);
    if (base > 0) {
      return power;
    } else if (exponent != Math.rint(exponent)) {
      return Double.NaN;
    }
    return exponent / 2 == Math.rint(exponent / 2) ? power : -power;
  }

  private static double ordinaryPow(double base, double exponent) {
    long bits = Double.doubleToRawLongBits(base);
    int k = DoubleLog.exponent(bits);
    int j = DoubleLog.centre(bits);
    double z = DoubleLog.significand(bits, k);
    double near1 = z * DoubleLog.INVERSES[j];
    double r = near1 - 1;
    double square = r * r;

    // Each term is smaller than the sum before it, unless that is 0, so each error is exact.
    double octaves = k * LN2_HIGH;
    double coarse = octaves + DoubleLog.LOGS[j];
    double linear = coarse + r;
    double quadratic = Math.fma(square, -0.5, linear);
    double errors =
        (Math.fma(k, LN2_LOW, Math.fma(k, LN2_HIGH, -octaves)) + LOG_ERRORS[j])
            + ((octaves - coarse + DoubleLog.LOGS[j]) + (coarse - linear + r))
            + Math.fma(Math.fma(r, r, -square), -0.5, Math.fma(square, -0.5, linear - quadratic))
            + Math.fma(z, DoubleLog.INVERSES[j], -near1) * (1 - r + square);
    double rest = Math.fma(DoubleLog.cubicFactor(r), square * r, errors);

    double log = quadratic + rest;
    double product = exponent * log;
    double correction =
        Math.fma(exponent, quadratic - log + rest, Math.fma(exponent, log, -product));
    return DoubleExp.exp(product, correction);
  }

  /** Sums the series of {@code -log(c) = 2 atanh((1 - c) / (1 + c))}. */
  private static double logError(int centre) {
    MathContext digits = MathContext.DECIMAL128;
    BigDecimal c = new BigDecimal(DoubleLog.INVERSES[centre]);
    BigDecimal ratio = BigDecimal.ONE.subtract(c).divide(BigDecimal.ONE.add(c), digits);
    BigDecimal square = ratio.multiply(ratio, digits);
    BigDecimal power = ratio.add(ratio);
    BigDecimal sum = new BigDecimal(-DoubleLog.LOGS[centre]);
    for (int term = 0; term < SERIES_TERMS; term++) {
      sum = sum.add(power.divide(BigDecimal.valueOf(2L * term + 1), digits));
      power = power.multiply(square, digits);
    }
    return sum.doubleValue();
  }
}

package org.isotensor.tck.internal.arithmetic;

import static java.lang.Double.NaN;
import static java.lang.Double.POSITIVE_INFINITY;
import static java.lang.Math.abs;
import static java.lang.Math.copySign;
import static java.lang.Math.fma;
import static java.lang.Math.sqrt;
import static org.isotensor.DType.FLOAT64;
import static org.isotensor.tck.internal.arithmetic.ElementaryCoefficients.C;
import static org.isotensor.tck.internal.arithmetic.ElementaryCoefficients.D;
import static org.isotensor.tck.internal.arithmetic.ElementaryCoefficients.F;
import static org.isotensor.tck.internal.arithmetic.ElementaryCoefficients.U;
import static org.isotensor.tck.internal.arithmetic.ElementaryCoefficients.V;
import static org.isotensor.tck.internal.arithmetic.Float64Exponential.exp;
import static org.isotensor.tck.internal.arithmetic.Float64Logarithm.log;
import static org.isotensor.tck.internal.arithmetic.Functions.horner;

import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** The float64 formulas of docs/arrays/elements.md. The names are the documentation's. */
final class ElementaryFormulas {
  private static final double H = 0x1.62e42fefa39efp-1;

  private static final double[] B_NUMERATORS = {1, -1, 1, -1, 5, -691, 7, -3617, 43867, -174611};
  private static final double[] B_DENOMINATORS = {6, 30, 42, 30, 66, 2730, 6, 510, 798, 330};

  private ElementaryFormulas() {}

  static double hypot(double a, double b) {
    double p = Math.max(abs(a), abs(b));
    double c = p > 0x1p400 ? 0x1p-600 : p < 0x1p-400 ? 0x1p600 : 1;
    double q = Math.min(abs(a), abs(b)) * c;
    return abs(a) == POSITIVE_INFINITY || abs(b) == POSITIVE_INFINITY
        ? POSITIVE_INFINITY
        : sqrt(fma(p * c, p * c, q * q)) / c;
  }

  static double logAddExp(double a, double b) {
    return Math.max(a, b) + l(a == b ? 1 : exp(-abs(a - b), 0));
  }

  static double asinh(double x) {
    double a = abs(x);
    return copySign(a < 0x1p28 ? l(fma(a, a / (1 + sqrt(fma(a, a, 1))), a)) : log(a) + H, x);
  }

  static double acosh(double x) {
    return x < 1 ? NaN : x < 0x1p28 ? l(x - 1 + sqrt(fma(x, x, -1))) : log(x) + H;
  }

  static double atanh(double x) {
    double a = abs(x);
    return copySign(a < 1 ? l(2 * a / (1 - a)) / 2 : a == 1 ? POSITIVE_INFINITY : NaN, x);
  }

  static double erfc(double x) {
    double a = Math.min(abs(x), 28);
    double t =
        horner(FLOAT64, (a - 4) / (a + 4), C) / fma(2, a, 1) * exp(-(a * a), fma(-a, a, a * a));
    return a < 0.5 ? 1 - Float64Functions.erf(x) : x < 0 ? 2 - t : t;
  }

  static double erfInv(double x) {
    double w = -log(fma(-x, x, 1));
    double s = sqrt(w);
    if (w == POSITIVE_INFINITY) {
      return copySign(w, x);
    }
    return w < 4
        ? x * horner(FLOAT64, w - 2, U)
        : copySign(s * horner(FLOAT64, (s - 3.5) / (s + 3.5), V), x);
  }

  static double lgamma(double x) {
    if (x <= 0 && x == Math.floor(x)) {
      return POSITIVE_INFINITY;
    } else if (x <= -0.5) {
      return log(Math.PI / (-x * s(abs(x - Math.rint(x))))) - lgamma(-x);
    } else if (x < 0.5) {
      return x * (x - 1) * horner(FLOAT64, t(x + 1), F) - log(abs(x));
    } else if (x < 8) {
      return (x - 1) * (x - 2) * horner(FLOAT64, t(x), F) + 0;
    }
    return fma(x - 0.5, log(x) - 1, series(1 / x, m -> m * (m - 1), 0.4189385332046727));
  }

  static double digamma(double x) {
    double r = x - Math.rint(x);
    if (x <= -0.5) {
      return r == 0 ? NaN : digamma(1 - x) - Math.PI * s(0.5 - abs(r)) / s(r);
    } else if (x < 0.5) {
      return digamma(x + 1) - 1 / x;
    } else if (x < 8) {
      return (x - 1.4616321449683622 - 9.549995429965697e-17) * horner(FLOAT64, t(x), D) / x;
    }
    return log(x) - series(1 / x, m -> m, 0.5) * (1 / x);
  }

  static double trigamma(double x) {
    return x < 0 ? z(x - Math.floor(x)) + (z(Math.ceil(x) - x) - z(1 - x)) : z(x);
  }

  private static double z(double x) {
    int n = x < 10 ? (int) Math.ceil(10 - x) : 0;
    double v = 1 / (x + n);
    double total = fma(series(v, m -> 1, 0.5), v, 1) * v;
    for (int k = n - 1; k >= 0; k--) {
      total += (1 / (x + k)) * (1 / (x + k));
    }
    return total;
  }

  private static double series(double v, IntToDoubleFunction d, double c) {
    double[] coefficients =
        IntStream.iterate(20, m -> m >= 2, m -> m - 2)
            .mapToDouble(
                m -> B_NUMERATORS[m / 2 - 1] / B_DENOMINATORS[m / 2 - 1] / d.applyAsDouble(m))
            .toArray();
    return fma(horner(FLOAT64, v * v, coefficients), v, c);
  }

  private static double l(double t) {
    return log(1 + t) + (t - (1 + t - 1)) / (1 + t);
  }

  private static double s(double r) {
    return Float64Functions.sin(Math.PI * r);
  }

  private static double t(double x) {
    return (x - 2) / (x + 2);
  }
}

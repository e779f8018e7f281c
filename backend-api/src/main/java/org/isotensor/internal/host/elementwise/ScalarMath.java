package org.isotensor.internal.host.elementwise;

import org.isotensor.DType;

/** The functions that {@link Math} lacks, or defines otherwise than NumPy. */
final class ScalarMath {
  /** Chebyshev fit of erf(x) / x for x up to 1, in powers of x^2, the highest first. */
  private static final double[] ERF_NEAR_ZERO = {
    -7.795898827002142e-10,
    1.3720064546777686e-08,
    -1.6208483801871705e-07,
    1.6447424703317362e-06,
    -1.492473690741966e-05,
    0.00012055294904839707,
    -0.0008548325975389692,
    0.0052239776071164225,
    -0.02686617064323777,
    0.11283791670945006,
    -0.37612638903183543,
    1.1283791670955126
  };

  /** Chebyshev fit of erfc(x) exp(x^2) for x from 1 to 6, in powers of (x - 2) / (x + 2). */
  private static final double[] ERF_TAIL = {
    -1.1352571477273627e-06,
    1.272567661840228e-06,
    4.011749647325067e-06,
    1.3058577122278017e-06,
    -1.3998283772784976e-05,
    -2.7562209161129353e-05,
    2.7527175557227246e-05,
    0.00017435947400205157,
    4.355558686575482e-05,
    -0.0009819769411038642,
    -0.00084714325299195,
    0.006997461736971578,
    0.0037328924043978336,
    -0.07897858101570611,
    0.24165819424246585,
    -0.4271858474139585,
    0.25539567631050575
  };

  /** From here on, erf rounds to 1. */
  private static final double ERF_SATURATION = 6;

  private ScalarMath() {}

  static double erf(double x) {
    double size = Math.min(Math.abs(x), ERF_SATURATION);
    if (size < 1) {
      return x * polynomial(ERF_NEAR_ZERO, x * x);
    }
    double complement = DoubleExp.exp(-size * size) * polynomial(ERF_TAIL, (size - 2) / (size + 2));
    return Math.copySign(1 - complement, x);
  }

  static double sigmoid(double x) {
    double small = DoubleExp.exp(-Math.abs(x));
    return (x < 0 ? small : 1) / (1 + small);
  }

  static double softplus(double x) {
    return Math.max(x, 0) + DoubleLog.logOfOnePlus(DoubleExp.exp(-Math.abs(x)));
  }

  static double logAddExp(double a, double b) {
    double distance = a == b ? 0 : Math.abs(a - b);
    return Math.max(a, b) + DoubleLog.logOfOnePlus(DoubleExp.exp(-distance));
  }

  static double hypot(double a, double b) {
    if (Double.isInfinite(a) || Double.isInfinite(b)) {
      return Double.POSITIVE_INFINITY;
    }
    double longer = Math.max(Math.abs(a), Math.abs(b));
    double shorter = Math.min(Math.abs(a), Math.abs(b));
    if (longer > 0x1p400) {
      return radius(longer * 0x1p-600, shorter * 0x1p-600) * 0x1p600;
    } else if (longer < 0x1p-400) {
      return radius(longer * 0x1p600, shorter * 0x1p600) * 0x1p-600;
    }
    return radius(longer, shorter);
  }

  private static double radius(double longer, double shorter) {
    return Math.sqrt(Math.fma(longer, longer, shorter * shorter));
  }

  static long wrappingPow(long base, long exponent) {
    long power = 1;
    for (long square = base, bits = exponent; bits > 0; square *= square, bits >>= 1) {
      power *= (bits & 1) == 0 ? 1 : square;
    }
    return power;
  }

  /** Returns the remainder that has the divisor's sign. */
  static double mod(double a, double b) {
    double remainder = a % b;
    if (remainder == 0) {
      return Math.copySign(0, b);
    }
    return (remainder < 0) == (b < 0) ? remainder : remainder + b;
  }

  /** Returns the quotient that goes with {@link #mod}, with each step rounded as NumPy does. */
  static double floorDiv(double a, double b, DType precision) {
    if (b == 0) {
      return a / b;
    }
    double remainder = a % b;
    double quotient = round(round(a - remainder, precision) / b, precision);
    if (remainder != 0 && (remainder < 0) != (b < 0)) {
      quotient = round(quotient - 1, precision);
    }
    if (quotient == 0) {
      return Math.copySign(0, a / b);
    }
    // The quotient is whole but for rounding, which may have left it just below.
    double floor = Math.floor(quotient);
    return quotient - floor > 0.5 ? floor + 1 : floor;
  }

  private static double round(double x, DType precision) {
    return switch (precision) {
      case FLOAT32 -> (float) x;
      case FLOAT64 -> x;
      default -> throw Elementwise.undefined("rounding", precision.toString());
    };
  }

  /** Takes the coefficient of the highest power first. */
  static double polynomial(double[] coefficients, double x) {
    double sum = 0;
    for (double coefficient : coefficients) {
      sum = Math.fma(sum, x, coefficient);
    }
    return sum;
  }
}

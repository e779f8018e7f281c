package org.isotensor.tck.internal.random;

import org.isotensor.DType;

/**
 * The arithmetic of one float dtype, on doubles. Rounding a float64 sum, product, quotient or root
 * of float32 values gives exactly the float32 result, so one formula serves both dtypes.
 */
enum Precision {
  SINGLE {
    @Override
    double round(double x) {
      return (float) x;
    }
  },
  DOUBLE {
    @Override
    double round(double x) {
      return x;
    }
  };

  private static final double[] SINGLE_S = {6.2831855, -41.341682, 81.60248, -76.58117, 39.759827};
  private static final double[] SINGLE_L = {-4, -1.3333364, -0.7994969, -0.5984904};
  private static final double[] DOUBLE_S = {
    6.283185307179586,
    -41.341702240399755,
    81.60524927607362,
    -76.70585975282492,
    42.058693925428685,
    -15.0946416761179,
    3.8199280942271643,
    -0.7177337921413454,
    0.10089695501646812
  };
  private static final double[] DOUBLE_L = {
    -4,
    -1.333333333333353,
    -0.7999999999860388,
    -0.5714285752146374,
    -0.4444439409417797,
    -0.36367264408756506,
    -0.306250282238476,
    -0.29619714289794
  };

  private static final double[] SINGLE_X = inverseFactorials(7);
  private static final double[] DOUBLE_X = inverseFactorials(13);

  static Precision of(DType dtype) {
    return dtype == DType.FLOAT32 ? SINGLE : DOUBLE;
  }

  abstract double round(double x);

  /** Returns {@code x * factor + term}, with both parameters and both steps rounded. */
  double scale(double x, double factor, double term) {
    return round(round(x * round(factor)) + round(term));
  }

  /** Evaluates a polynomial, listed from its constant term up, by Horner's rule. */
  double polynomial(double[] coefficients, double t) {
    double value = round(coefficients[coefficients.length - 1]);
    for (int i = coefficients.length - 2; i >= 0; i--) {
      value = scale(value, t, coefficients[i]);
    }
    return value;
  }

  /** Approximates the sine of {@code x} turns. */
  double sine(double x) {
    return round(x * polynomial(this == SINGLE ? SINGLE_S : DOUBLE_S, round(x * x)));
  }

  /** Returns the least positive number that is not subnormal. */
  double tiny() {
    return this == SINGLE ? Float.MIN_NORMAL : Double.MIN_NORMAL;
  }

  double huge() {
    return this == SINGLE ? Float.MAX_VALUE : Double.MAX_VALUE;
  }

  /** Multiplies from left to right, rounding each step. */
  double product(double... factors) {
    double product = 1;
    for (double factor : factors) {
      product = round(product * factor);
    }
    return product;
  }

  double log(double x) {
    return -0.5 * minusTwoLog(x);
  }

  double exp(double given) {
    boolean single = this == SINGLE;
    double x = Math.min(Math.max(given, single ? -87.5 : -708.5), single ? 89 : 710);
    double k = Math.rint(product(x, single ? 1.442695f : 1.4426950408889634));
    double r = round(x - product(k, single ? 0x1.63p-1 : 0x1.62e42feep-1));
    r = round(r - product(k, single ? -2.1219444e-4f : 0x1.a39ef35793c76p-33));
    return k == (single ? -126 : -1022)
        ? 0
        : product(polynomial(single ? SINGLE_X : DOUBLE_X, r), 2, Math.scalb(1.0, (int) k - 1));
  }

  private static double[] inverseFactorials(int last) {
    double[] inverses = new double[last + 1];
    double factorial = 1;
    for (int n = 0; n <= last; factorial *= ++n) {
      inverses[n] = 1 / factorial;
    }
    return inverses;
  }

  double minusTwoLog(double x) {
    double m;
    long exponent;
    if (this == SINGLE) {
      int d = Float.floatToRawIntBits((float) x) - 0x3f3504f3;
      m = Float.intBitsToFloat((d & ((1 << 23) - 1)) + 0x3f3504f3);
      exponent = d >> 23;
    } else {
      long d = Double.doubleToRawLongBits(x) - 0x3fe6a09e667f3bcdL;
      m = Double.longBitsToDouble((d & ((1L << 52) - 1)) + 0x3fe6a09e667f3bcdL);
      exponent = d >> 52;
    }
    double s = round(round(m - 1) / round(m + 1));
    double series = polynomial(this == SINGLE ? SINGLE_L : DOUBLE_L, round(s * s));
    return scale(s, series, exponent * round(-1.3862943611198906));
  }
}

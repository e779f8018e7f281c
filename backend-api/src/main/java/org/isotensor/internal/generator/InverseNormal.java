package org.isotensor.internal.generator;

/**
 * The standard normal's inverse CDF in float64, with the coefficients of Wichura's algorithm AS 241
 * (Applied Statistics 37, 1988).
 */
final class InverseNormal {
  /** How far from 1/2 a probability may lie for {@link #central}. */
  static final double CENTRAL_REACH = 0.425;

  private static final double CENTRAL_REACH_SQUARED = 0.180625;

  // From the constant term up.
  private static final double[] NEAR_NUMERATOR = {
    1.4234371107496835,
    4.630337846156546,
    5.769497221460691,
    3.6478483247632045,
    1.2704582524523684,
    0.2417807251774506,
    0.022723844989269184,
    0.0007745450142783414
  };
  private static final double[] NEAR_DENOMINATOR = {
    1.0,
    2.053191626637759,
    1.6763848301838038,
    0.6897673349851,
    0.14810397642748008,
    0.015198666563616457,
    0.0005475938084995345,
    1.0507500716444169e-9
  };
  private static final double[] FAR_NUMERATOR = {
    6.657904643501103,
    5.463784911164114,
    1.7848265399172913,
    0.29656057182850487,
    0.026532189526576124,
    0.0012426609473880784,
    2.7115555687434876e-5,
    2.0103343992922881e-7
  };
  private static final double[] FAR_DENOMINATOR = {
    1.0,
    0.599832206555888,
    0.1369298809227358,
    0.014875361290850615,
    0.0007868691311456133,
    1.8463183175100548e-5,
    1.421511758316446e-7,
    2.0442631033899397e-15
  };

  private InverseNormal() {}

  /** Writes the quantile of 1/2 + q for each q; those out of reach get no useful value. */
  static void central(double[] q, double[] quantiles, int count) {
    numerators(q, quantiles, count);
    divideByDenominators(q, quantiles, count);
  }

  /** Returns the value that a standard normal exceeds with a probability below 0.075. */
  static double tail(double probability) {
    double r = Math.sqrt(0.5 * Logarithm.minusTwoLog(probability));
    return r <= 5
        ? polynomial(NEAR_NUMERATOR, r - 1.6) / polynomial(NEAR_DENOMINATOR, r - 1.6)
        : polynomial(FAR_NUMERATOR, r - 5) / polynomial(FAR_DENOMINATOR, r - 5);
  }

  private static void numerators(double[] q, double[] quantiles, int count) {
    for (int i = 0; i < count; i++) {
      double t = CENTRAL_REACH_SQUARED - q[i] * q[i];
      double sum = 2509.0809287301227 * t + 33430.57558358813;
      sum = sum * t + 67265.7709270087;
      sum = sum * t + 45921.95393154987;
      sum = sum * t + 13731.69376550946;
      sum = sum * t + 1971.5909503065513;
      sum = sum * t + 133.14166789178438;
      quantiles[i] = q[i] * (sum * t + 3.3871328727963665);
    }
  }

  private static void divideByDenominators(double[] q, double[] quantiles, int count) {
    for (int i = 0; i < count; i++) {
      double t = CENTRAL_REACH_SQUARED - q[i] * q[i];
      double sum = 5226.495278852854 * t + 28729.085735721943;
      sum = sum * t + 39307.89580009271;
      sum = sum * t + 21213.794301586597;
      sum = sum * t + 5394.196021424751;
      sum = sum * t + 687.1870074920579;
      sum = sum * t + 42.31333070160091;
      quantiles[i] /= sum * t + 1.0;
    }
  }

  private static double polynomial(double[] coefficients, double t) {
    double sum = coefficients[coefficients.length - 1];
    for (int k = coefficients.length - 2; k >= 0; k--) {
      sum = sum * t + coefficients[k];
    }
    return sum;
  }
}

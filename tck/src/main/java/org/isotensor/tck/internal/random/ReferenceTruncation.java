package org.isotensor.tck.internal.random;

import static org.isotensor.tck.internal.random.Precision.DOUBLE;
import static org.isotensor.tck.internal.random.Precision.SINGLE;

import org.isotensor.DType;
import org.isotensor.random.Distribution;

/** The inverse CDF of a truncated normal distribution, with the specification's names. */
final class ReferenceTruncation {
  private static final double[] P = {3.110901, 131.70389, 757.2838, 742.5603, 68.083595};
  private static final double[] Q = {1, 57.466667, 452.54678, 688.9435, 158.63493};
  private static final double[] A = {
    3.3871328727963665,
    133.14166789178438,
    1971.5909503065513,
    13731.69376550946,
    45921.95393154987,
    67265.7709270087,
    33430.57558358813,
    2509.0809287301227
  };
  private static final double[] B = {
    1,
    42.31333070160091,
    687.1870074920579,
    5394.196021424751,
    21213.794301586597,
    39307.89580009271,
    28729.085735721943,
    5226.495278852854
  };
  private static final double[] C = {
    1.4234371107496835,
    4.630337846156546,
    5.769497221460691,
    3.6478483247632045,
    1.2704582524523684,
    0.2417807251774506,
    0.022723844989269184,
    0.0007745450142783414
  };
  private static final double[] D = {
    1,
    2.053191626637759,
    1.6763848301838038,
    0.6897673349851,
    0.14810397642748008,
    0.015198666563616457,
    0.0005475938084995345,
    1.0507500716444169e-9
  };
  private static final double[] E = {
    6.657904643501103,
    5.463784911164114,
    1.7848265399172913,
    0.29656057182850487,
    0.026532189526576124,
    0.0012426609473880784,
    2.7115555687434876e-5,
    2.0103343992922881e-7
  };
  private static final double[] G = {
    1,
    0.599832206555888,
    0.1369298809227358,
    0.014875361290850615,
    0.0007868691311456133,
    1.8463183175100548e-5,
    1.421511758316446e-7,
    2.0442631033899397e-15
  };

  private final Distribution.TruncatedNormal given;
  private final boolean single;
  private final double below;
  private final double above;
  private final double mass;
  private final double lowest;
  private final double highest;

  ReferenceTruncation(Distribution.TruncatedNormal given, DType dtype) {
    this.given = given;
    single = dtype == DType.FLOAT32;
    double a = Math.max(given.lower(), -40);
    double b = Math.min(given.upper(), 40);
    below = tail(-a);
    above = tail(b);
    mass = a > 0 ? tail(a) - above : tail(-b) - below;
    double low = a * given.stddev() + given.mean();
    double high = b * given.stddev() + given.mean();
    float up = (float) low < low ? Math.nextUp((float) low) : (float) low;
    float down = (float) high > high ? Math.nextDown((float) high) : (float) high;
    if (!single) {
      lowest = low;
      highest = high;
    } else {
      lowest = up > down ? (float) low : up;
      highest = up > down ? (float) low : down;
    }
  }

  /** Returns the value for a uniform one; the caller rounds it to the dtype. */
  double at(double u) {
    double value =
        single && given.lower() >= -2 && given.upper() <= 2
            ? SINGLE.scale(central((float) u), given.stddev(), given.mean())
            : DOUBLE.scale(general(u + (single ? 0x1p-24 : 0x1p-53)), given.stddev(), given.mean());
    return Math.min(Math.max(value, lowest), highest);
  }

  private float central(float u) {
    float x = (u - 0.5f + 0x1p-24f) * (float) (2 * mass) + (float) (below - above);
    float t = 1 - x * x;
    return x * (float) SINGLE.polynomial(P, t) / (float) SINGLE.polynomial(Q, t);
  }

  private double general(double v) {
    double q = v * mass + below - 0.5;
    if (Math.abs(q) <= 0.425) {
      double t = 0.180625 - q * q;
      return q * DOUBLE.polynomial(A, t) / DOUBLE.polynomial(B, t);
    }
    return q < 0 ? -far(v * mass + below) : far((1 - v) * mass + above);
  }

  private static double far(double p) {
    double r = Math.sqrt(0.5 * DOUBLE.minusTwoLog(p));
    return r <= 5
        ? DOUBLE.polynomial(C, r - 1.6) / DOUBLE.polynomial(D, r - 1.6)
        : DOUBLE.polynomial(E, r - 5) / DOUBLE.polynomial(G, r - 5);
  }

  private static double tail(double x) {
    if (x < 0) {
      return 1 - tail(-x);
    }
    double density = StrictMath.exp(-0.5 * (x * x)) / 2.5066282746310007;
    if (x <= 2) {
      double s = 1;
      for (int k = 24; k >= 1; k--) {
        s = 1 + s * (x * x / (2 * k + 1));
      }
      return 0.5 - density * x * s;
    }
    double f = x;
    for (int k = 100; k >= 1; k--) {
      f = x + k / f;
    }
    return density / f;
  }
}

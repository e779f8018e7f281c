package org.isotensor.internal.host.elementwise;

import static org.isotensor.internal.host.elementwise.DoubleLog.log;
import static org.isotensor.internal.host.elementwise.ScalarMath.polynomial;

import java.util.function.IntToDoubleFunction;

/**
 * The float64 lgamma and digamma. From 0.5 to 8 each is a Chebyshev fit times the factors of its
 * zeros, so it stays accurate next to them. Stirling's series takes over above, one step of the
 * recurrence around 0, and the reflection formula below.
 */
final class Gamma {
  /** lgamma(x) / ((x - 1)(x - 2)), in powers of (x - 2) / (x + 2). */
  private static final double[] LGAMMA_FIT = {
    -0.4790439553910271,
    0.4331343292527234,
    1.0102904979394225,
    -0.8744110496107543,
    -1.1265010603415329,
    0.943277918019829,
    0.7306281377765326,
    -0.5820695341769252,
    -0.36557261354089665,
    0.284648422245091,
    0.09431984335339318,
    -0.06320637996404838,
    -0.05106449545341612,
    0.042222252352485695,
    -0.01994650468173858,
    0.02165580670528894,
    -0.02863041368520256,
    0.028200180408059095,
    -0.03138962607904875,
    0.031206530820644843,
    -0.03603098315513051,
    0.03570627388248979,
    -0.042155492562451886,
    0.041640424947946106,
    -0.05083384844481732,
    0.04993339738664288,
    -0.06410725831669796,
    0.062323224489011946,
    -0.0871563905214315,
    0.08293806015392202,
    -0.13897748719617464,
    0.1261708032410751,
    -0.4012692066974157,
    0.42278433509846713
  };

  /** x digamma(x) / (x - its positive zero), in the same powers. */
  private static final double[] DIGAMMA_FIT = {
    0.9018322768005494,
    0.8375851518532573,
    -1.8185667954829947,
    -1.6120992941460293,
    1.9622696302090203,
    1.6828898974242825,
    -1.2094467134428297,
    -0.9818030811641006,
    0.5928328859323101,
    0.4739397865435409,
    -0.12997032094828795,
    -0.08276202206275297,
    0.08963873674554966,
    0.08000107799769304,
    0.04752221640911624,
    0.05306557458911113,
    0.06201677829651435,
    0.06565257146113247,
    0.06957683061114255,
    0.07483364653914498,
    0.08094907720509416,
    0.08808754870662956,
    0.09659176405110866,
    0.10697559018626163,
    0.11970046150289267,
    0.13637613410785748,
    0.15691675793814996,
    0.18955715641157123,
    0.22418623988881856,
    0.32112913189079784,
    0.3714925865884916,
    1.0553185169524095,
    1.5706150772082106
  };

  // That zero, to twice the precision.
  private static final double ZERO_HIGH = 0x1.762d86356be3fp0;
  private static final double ZERO_LOW = 9.549995429965697e-17;

  /** The Bernoulli numbers B(2), B(4), and so on. */
  private static final double[] BERNOULLI = {
    1.0 / 6,
    -1.0 / 30,
    1.0 / 42,
    -1.0 / 30,
    5.0 / 66,
    -691.0 / 2730,
    7.0 / 6,
    -3617.0 / 510,
    43867.0 / 798,
    -174611.0 / 330
  };

  private static final double[] LGAMMA_SERIES = series(m -> m * (m - 1));
  private static final double[] DIGAMMA_SERIES = series(m -> m);

  /** (log(2 pi) - 1) / 2. */
  private static final double STIRLING_OFFSET = 0.4189385332046727;

  private static final double LARGE = 8;

  private Gamma() {}

  static double lgamma(double x) {
    if (x >= LARGE) {
      double inverse = 1 / x;
      double rest =
          Math.fma(polynomial(LGAMMA_SERIES, inverse * inverse), inverse, STIRLING_OFFSET);
      return Math.fma(x - 0.5, log(x) - 1, rest);
    } else if (Math.abs(x) < 0.5) {
      return x * (x - 1) * fit(LGAMMA_FIT, x + 1) - log(Math.abs(x));
    } else if (x < 0) {
      double fraction = Math.abs(x - Math.rint(x));
      return fraction > 0
          ? log(Math.PI / (-x * sinPi(fraction))) - lgamma(-x)
          : Double.POSITIVE_INFINITY;
    }
    // Adding 0 turns the -0 at 1 into 0.
    return (x - 1) * (x - 2) * fit(LGAMMA_FIT, x) + 0.0;
  }

  static double digamma(double x) {
    if (x >= LARGE) {
      double inverse = 1 / x;
      return log(x)
          - Math.fma(polynomial(DIGAMMA_SERIES, inverse * inverse), inverse, 0.5) * inverse;
    } else if (Math.abs(x) < 0.5) {
      return digamma(x + 1) - 1 / x;
    } else if (x < 0) {
      double fraction = x - Math.rint(x);
      return fraction == 0
          ? Double.NaN
          : digamma(1 - x) - Math.PI * sinPi(0.5 - Math.abs(fraction)) / sinPi(fraction);
    }
    return (x - ZERO_HIGH - ZERO_LOW) * fit(DIGAMMA_FIT, x) / x;
  }

  /** Returns the coefficients B(m) / divisor(m) of an asymptotic series, the highest m first. */
  static double[] series(IntToDoubleFunction divisor) {
    double[] coefficients = new double[BERNOULLI.length];
    for (int k = 0; k < coefficients.length; k++) {
      coefficients[coefficients.length - 1 - k] = BERNOULLI[k] / divisor.applyAsDouble(2 * k + 2);
    }
    return coefficients;
  }

  private static double fit(double[] coefficients, double x) {
    return polynomial(coefficients, (x - 2) / (x + 2));
  }

  private static double sinPi(double fraction) {
    return DoubleSine.sin(Math.PI * fraction);
  }
}

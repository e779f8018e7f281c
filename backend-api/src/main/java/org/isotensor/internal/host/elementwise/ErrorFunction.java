package org.isotensor.internal.host.elementwise;

import static org.isotensor.internal.host.elementwise.ScalarMath.polynomial;

/** The float64 complement and inverse of the error function, from Chebyshev fits. */
final class ErrorFunction {
  /** (1 + 2x) exp(x^2) erfc(x) for x from 0.5 to 28, in powers of (x - 4) / (x + 4). */
  private static final double[] COMPLEMENT = {
    -1.0259761788226157e-08,
    -1.2167685507720441e-08,
    1.0502172995421596e-07,
    6.686966046008695e-08,
    -8.217017419573221e-07,
    2.9973822113030534e-07,
    5.708016503141307e-06,
    -1.122484808296712e-05,
    -2.4398703037741785e-05,
    0.00015062253991419101,
    -0.00019925679305118896,
    -0.0007577734593467061,
    0.005031969989781338,
    -0.016197734036726776,
    0.037167515536670644,
    -0.06633036581373383,
    0.0937328349983771,
    -0.10103906603624849,
    0.06809705425469237,
    0.015379652102618942,
    -0.13962111684056253,
    1.2329951186255526
  };

  /** erfInv(x) / x for w = -log(1 - x^2) up to 4, in powers of w - 2. */
  private static final double[] INVERSE_CENTRE = {
    -3.4136406502032177e-17,
    2.5884910352444674e-16,
    1.222719405955743e-15,
    -1.9359469365902712e-14,
    1.7604145605831797e-14,
    8.436753031120145e-13,
    -4.3327489645187055e-12,
    -2.122917511777252e-11,
    2.9392340169558057e-10,
    -2.563393500225632e-10,
    -1.289605182424938e-08,
    6.906216091011562e-08,
    3.1694288966981394e-07,
    -4.874470706525698e-06,
    7.5815503738158815e-06,
    0.00021593778928152702,
    -0.00169214836977081,
    -0.001968143541781632,
    0.24976806887075081,
    1.3772152115148184
  };

  /** erfInv(x) / s for s = sqrt(w) from 2 to 6.01, in powers of (s - 3.5) / (s + 3.5). */
  private static final double[] INVERSE_TAIL = {
    509942.4582723988,
    240970.2476448657,
    -231021.082365501,
    -152385.43641770183,
    25041.880549951904,
    53264.55831346776,
    10257.17162178711,
    -15618.549483155812,
    -5024.851131332956,
    4403.413657317133,
    1033.7553131036905,
    -1118.2973729110763,
    -58.81229448804892,
    227.71939741989152,
    -35.701525539062764,
    -31.05393487653496,
    14.328812627661117,
    0.612815098977461,
    -2.5693637072946633,
    0.9970471718525737,
    -0.02168128698030183,
    -0.22633491819973137,
    0.18273235263647167,
    -0.0596442972955677,
    -0.0653705821352555,
    0.1088572520759818,
    0.9529936390653283
  };

  /** From here on, erfc underflows to 0. */
  private static final double VANISHES = 28;

  private ErrorFunction() {}

  static double erfc(double x) {
    double size = Math.min(Math.abs(x), VANISHES);
    if (size < 0.5) {
      return 1 - ScalarMath.erf(x);
    }
    // The exponential would magnify the rounding of the square up to 700 times.
    double square = size * size;
    double bell = DoubleExp.exp(-square, Math.fma(-size, size, square));
    double tail = polynomial(COMPLEMENT, (size - 4) / (size + 4)) / Math.fma(2, size, 1) * bell;
    return x < 0 ? 2 - tail : tail;
  }

  static double erfInv(double x) {
    if (Math.abs(x) == 1) {
      return x * Double.POSITIVE_INFINITY;
    }
    double w = -DoubleLog.log(Math.fma(-x, x, 1));
    if (w < 4) {
      return x * polynomial(INVERSE_CENTRE, w - 2);
    }
    double s = Math.sqrt(w);
    return Math.copySign(s * polynomial(INVERSE_TAIL, (s - 3.5) / (s + 3.5)), x);
  }
}

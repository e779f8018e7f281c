package org.isotensor.tck.internal.arithmetic;

import static java.lang.Math.fma;
import static org.isotensor.DType.FLOAT64;

/** The float64 exp and tanh. The names are the documentation's. */
final class Float64Exponential {
  static final double H = 0x1.62e42fefa39efp-1;
  static final double L = 0x1.abc9e3b39803fp-56;

  private static final double R = 0x1.0163da9fb3335p0;
  private static final double Q = 0x1.b61299ab8cdb7p-54;
  private static final double[] P = new double[128];
  private static final double[] S = new double[128];

  static {
    double hi = 1;
    double lo = 0;
    for (int j = 0; j < 128; j++) {
      P[j] = hi;
      S[j] = lo / hi;
      double p = hi * R;
      double rest = fma(hi, R, -p) + (hi * Q + lo * R);
      hi = p + rest;
      lo = rest - (hi - p);
    }
  }

  private record Split(int i, int j, double t) {
    static Split of(double v, double c) {
      int n = nearest(v, 0x1.71547652b82fep7);
      int j = Math.floorMod(n, 128);
      double r = fma(n, -H / 128, v) + fma(n, -L / 128, c);
      double p = Functions.horner(FLOAT64, r, 1.0 / 720, 1.0 / 120, 1.0 / 24, 1.0 / 6, 1.0 / 2);
      return new Split(Math.floorDiv(n, 128), j, fma(p, r * r, r + S[j]));
    }
  }

  private Float64Exponential() {}

  static double exp(double v, double c) {
    if (Math.abs(v) > 750) {
      return v < 0 ? 0 : Double.POSITIVE_INFINITY;
    }
    Split s = Split.of(v, c);
    return timesTwoToThe(fma(P[s.j], s.t, P[s.j]), s.i);
  }

  static double tanh(double x) {
    Split s = Split.of(2 * Math.min(Math.abs(x), 20), 0);
    double p = timesTwoToThe(P[s.j], s.i);
    double e = fma(p, s.t, p - 1);
    return Math.copySign(e / (e + 2), x);
  }

  /** Returns the whole number nearest to the exact product, or 0 for NaN. */
  static int nearest(double x, double c) {
    // Numbers of this size have no fraction, so the one rounding of fma does it.
    double large = 0x1.8p52;
    return (int) (fma(x, c, large) - large);
  }

  /** Takes two steps, since the power may be out of range. Only the second one can round. */
  static double timesTwoToThe(double x, int n) {
    return x * Math.scalb(1.0, n / 2) * Math.scalb(1.0, n - n / 2);
  }
}

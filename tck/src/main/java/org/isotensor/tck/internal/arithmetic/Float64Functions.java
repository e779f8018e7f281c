package org.isotensor.tck.internal.arithmetic;

import static java.lang.Math.fma;
import static org.isotensor.DType.FLOAT64;
import static org.isotensor.tck.internal.arithmetic.Float64Exponential.exp;
import static org.isotensor.tck.internal.arithmetic.Functions.horner;

import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The float64 sigmoid, softplus, sin, cos and erf. The names are the documentation's. */
final class Float64Functions {
  private static final double[] SINE = inverseFactorials(17);
  private static final double[] COSINE = inverseFactorials(16);

  private static final double[] N = {
    -0x1.ac9585a44fe29p-31, 0x1.d76af6ca49787p-27, -0x1.5c131500d3f88p-23, 0x1.b981d78881a5dp-20,
    -0x1.f4ca838adb73bp-17, 0x1.f9a2be4f731a1p-14, -0x1.c02db0665e53dp-11, 0x1.565bccfa44156p-8,
    -0x1.b82ce31203772p-6, 0x1.ce2f21a040f66p-4, -0x1.812746b0379c1p-2, 0x1.20dd750429b6dp0
  };

  private static final double[] T = {
    -0x1.30be46f379823p-20, 0x1.559a2f0faada6p-20, 0x1.0d39558a33004p-18, 0x1.5e89dbd23021dp-20,
    -0x1.d5b4578dde1bbp-17, -0x1.ce6ac975b91ep-16, 0x1.cdd4519ae1742p-16, 0x1.6da887a2804f7p-13,
    0x1.6d5ee91b54222p-15, -0x1.016b5b63ce721p-10, -0x1.bc25a48873fcfp-11, 0x1.ca95ed50b7c81p-8,
    0x1.e9471597be87ap-9, -0x1.437f0b68c0489p-4, 0x1.eeea7dc8a78a1p-3, -0x1.b57034efd3f74p-2,
    0x1.058671b52c776p-2
  };

  private Float64Functions() {}

  static double sigmoid(double x) {
    double t = exp(-Math.abs(x), 0);
    return x < 0 ? t / (1 + t) : 1 / (1 + t);
  }

  static double softplus(double x) {
    double t = exp(-Math.abs(x), 0);
    double s = 1 + t;
    return Math.max(x, 0) + (Float64Logarithm.log(s) + (t - (s - 1)) / s);
  }

  static double sin(double x) {
    if (x == 0) {
      return x;
    }
    return Math.abs(x) < 0x1p30 ? byQuadrant(x, 0) : StrictMath.sin(x);
  }

  static double cos(double x) {
    return Math.abs(x) < 0x1p30 ? byQuadrant(x, 1) : StrictMath.cos(x);
  }

  static double erf(double x) {
    double a = Math.min(Math.abs(x), 6);
    return a < 1
        ? x * horner(FLOAT64, x * x, N)
        : Math.copySign(1 - exp(-a * a, 0) * horner(FLOAT64, (a - 2) / (a + 2), T), x);
  }

  /** The cosine is the sine of one quadrant further on. */
  private static double byQuadrant(double x, int further) {
    int k = Float64Exponential.nearest(x, 0x1.45f306dc9c883p-1);
    double r = fma(k, -0x1.921fb54442d18p0, x);
    r = fma(k, 0x1.f1976b7ed8fbcp-110, fma(k, -0x1.1a62633145c07p-54, r));
    double s = horner(FLOAT64, r * r, SINE) * r;
    double c = horner(FLOAT64, r * r, COSINE);
    return new double[] {s, c, -s, -c}[Math.floorMod(k + further, 4)];
  }

  /** Returns 1/n!, −1/(n − 2)! and so on, down to 1. */
  private static double[] inverseFactorials(int n) {
    return IntStream.rangeClosed(0, n / 2)
        .mapToDouble(i -> (i % 2 == 0 ? 1.0 : -1.0) / factorial(n - 2 * i))
        .toArray();
  }

  private static double factorial(int n) {
    return (double) LongStream.rangeClosed(1, n).reduce(1, Math::multiplyExact);
  }
}

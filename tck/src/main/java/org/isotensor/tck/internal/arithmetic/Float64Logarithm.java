package org.isotensor.tck.internal.arithmetic;

import static java.lang.Math.fma;
import static java.math.BigDecimal.ONE;
import static java.math.MathContext.DECIMAL128;
import static org.isotensor.DType.FLOAT64;
import static org.isotensor.tck.internal.arithmetic.Float64Exponential.H;
import static org.isotensor.tck.internal.arithmetic.Float64Exponential.L;
import static org.isotensor.tck.internal.arithmetic.Float64Exponential.timesTwoToThe;

import java.math.BigDecimal;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** The float64 log, log2 and pow. The names are the documentation's. */
final class Float64Logarithm {
  private static final double[] I =
      table(j -> 1 / (j <= 64 ? 0.75 + j / 256.0 : 1 + (j - 64) / 128.0));
  private static final double[] G = table(j -> 0 - StrictMath.log(I[j]));
  private static final double[] E = table(Float64Logarithm::lostInRounding);

  private record Split(double z, int k, int j) {
    static Split of(double x) {
      int k = Math.getExponent(x);
      if (timesTwoToThe(x, -k) >= 1.5 - 0x1p-8) {
        k++;
      }
      double z = timesTwoToThe(x, -k);
      return new Split(z, k, 64 + (int) Math.floor((z - 1) * (z < 1 ? 256 : 128) + 0.5));
    }
  }

  private Float64Logarithm() {}

  static double log(double x) {
    if (x < 0 || !isNormal(x)) {
      return StrictMath.log(x);
    }
    Split s = Split.of(x);
    double r = fma(s.z, I[s.j], -1);
    return fma(s.k, H, G[s.j]) + fma(fma(polynomialB(r), r, -0.5), r * r, fma(s.k, L, r));
  }

  static double log2(double x) {
    int e = (int) ((Double.doubleToRawLongBits(x * Math.sqrt(2)) >>> 52) & 0x7ff) - 1023;
    return e + StrictMath.log(timesTwoToThe(x, -e)) / H;
  }

  static double pow(double x, double y) {
    if (y == 2) {
      return x * x;
    } else if (x == 1 || (x == -1 && Double.isInfinite(y))) {
      return 1;
    } else if (!isNormal(x) || !Double.isFinite(y)) {
      return StrictMath.pow(x, y);
    } else if (x > 0 || y % 2 == 0) {
      return power(Math.abs(x), y);
    }
    return y % 1 == 0 ? -power(Math.abs(x), y) : Double.NaN;
  }

  private static double power(double x, double y) {
    Split s = Split.of(x);
    double w = s.z * I[s.j];
    double r = w - 1;
    double q = r * r;
    double a = s.k * H;
    double b = a + G[s.j];
    double c = b + r;
    double d = fma(q, -0.5, c);
    double e = fma(s.k, L, fma(s.k, H, -a)) + E[s.j];
    e += (a - b + G[s.j]) + (b - c + r);
    e += fma(fma(r, r, -q), -0.5, fma(q, -0.5, c - d));
    e += fma(s.z, I[s.j], -w) * (1 - r + q);
    double rest = fma(polynomialB(r), q * r, e);
    double l = d + rest;
    double v = y * l;
    return Float64Exponential.exp(v, fma(y, d - l + rest, fma(y, l, -v)));
  }

  private static double polynomialB(double r) {
    return Functions.horner(FLOAT64, r, -1.0 / 8, 1.0 / 7, -1.0 / 6, 1.0 / 5, -1.0 / 4, 1.0 / 3);
  }

  private static double lostInRounding(int j) {
    BigDecimal inverse = new BigDecimal(I[j]);
    BigDecimal u = ONE.subtract(inverse).divide(ONE.add(inverse), DECIMAL128);
    BigDecimal uSquared = u.multiply(u, DECIMAL128);
    BigDecimal p = u.add(u);
    BigDecimal s = new BigDecimal(G[j]).negate();
    for (int n = 1; n <= 35; n += 2) {
      s = s.add(p.divide(new BigDecimal(n), DECIMAL128));
      p = p.multiply(uSquared, DECIMAL128);
    }
    return s.doubleValue();
  }

  private static boolean isNormal(double x) {
    return Double.isFinite(x) && Math.abs(x) >= Double.MIN_NORMAL;
  }

  private static double[] table(IntToDoubleFunction entry) {
    return IntStream.range(0, 128).mapToDouble(entry).toArray();
  }
}

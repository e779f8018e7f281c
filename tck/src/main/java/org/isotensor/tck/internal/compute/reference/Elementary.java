package org.isotensor.tck.internal.compute.reference;

import static java.lang.StrictMath.log;
import static java.lang.StrictMath.log1p;
import static java.lang.StrictMath.sqrt;

import java.math.BigInteger;
import org.isotensor.DType;
import org.isotensor.tck.internal.Elements;

/** The references of rules 23.3 to 23.5, for one element. */
public final class Elementary {
  /** From here on, 1 is lost beside a square. */
  private static final double LARGE = 1e9;

  private Elementary() {}

  public static double trunc(double x) {
    return x < 0 ? Math.ceil(x) : Math.floor(x);
  }

  /** Floats of one sign are in the order of their bits. */
  public static double nextAfter(DType dtype, double from, double toward) {
    if (Double.isNaN(from) || Double.isNaN(toward)) {
      return Double.NaN;
    } else if (from == toward) {
      return toward;
    } else if (from == 0) {
      return Math.copySign(valueOf(dtype, 1), toward);
    }
    int step = (toward > from) == (from > 0) ? 1 : -1;
    return valueOf(dtype, Elements.bitsOf(dtype, from) + step);
  }

  public static Estimate asinh(DType dtype, double x) {
    double a = Math.abs(x);
    double y = a > LARGE ? log(a) + log(2) : log1p(a + a * a / (1 + StrictMath.hypot(a, 1)));
    return Unary.withinUlps(Unary.ULPS, dtype, Math.copySign(y, x));
  }

  public static Estimate acosh(DType dtype, double x) {
    double t = x - 1;
    double y = x > LARGE ? log(x) + log(2) : log1p(t + sqrt(2 * t + t * t));
    return Unary.withinUlps(Unary.ULPS, dtype, x < 1 ? Double.NaN : y);
  }

  public static Estimate atanh(DType dtype, double x) {
    return Unary.withinUlps(Unary.ULPS, dtype, (log1p(x) - log1p(-x)) / 2);
  }

  public static Estimate hypot(DType dtype, double a, double b) {
    return Unary.withinUlps(Unary.ULPS, dtype, StrictMath.hypot(a, b));
  }

  public static Estimate logAddExp(DType dtype, double a, double b) {
    double larger = Math.max(a, b);
    double distance = larger - Math.min(a, b);
    if (!Double.isFinite(distance)) {
      return new Estimate(larger, 0);
    }
    double excess = log1p(StrictMath.exp(-distance));
    double y = larger + excess;
    double u = Rounding.unit(dtype);
    return new Estimate(y, 4 * u * Math.abs(y) + (2 * u * distance + 34 * u) * excess);
  }

  /** The caller keeps the low bits. */
  public static long leftShift(DType dtype, long n, long count) {
    return BigInteger.valueOf(n).shiftLeft(places(dtype, count)).longValue();
  }

  public static long rightShift(DType dtype, long n, long count) {
    return BigInteger.valueOf(n).shiftRight(places(dtype, count)).longValue();
  }

  private static double valueOf(DType dtype, long bits) {
    return Elements.ofBits(dtype, 1, i -> bits).value(0);
  }

  private static int places(DType dtype, long count) {
    int width = dtype.byteSize() * Byte.SIZE;
    return count < 0 || count > width ? width : (int) count;
  }
}

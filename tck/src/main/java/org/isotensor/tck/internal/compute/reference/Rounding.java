package org.isotensor.tck.internal.compute.reference;

import org.isotensor.DType;

/** The quantities in which the specification states its bounds. */
public final class Rounding {
  private static final double FLOAT32_SUM_TOLERANCE = 1e-5;

  private Rounding() {}

  /** Returns u, the largest relative error of one rounding. */
  public static double unit(DType dtype) {
    return dtype == DType.FLOAT32 ? 0x1p-24 : 0x1p-53;
  }

  public static double smallestNormal(DType dtype) {
    return dtype == DType.FLOAT32 ? Float.MIN_NORMAL : Double.MIN_NORMAL;
  }

  public static double largest(DType dtype) {
    return dtype == DType.FLOAT32 ? Float.MAX_VALUE : Double.MAX_VALUE;
  }

  static double round(DType dtype, double value) {
    return dtype == DType.FLOAT32 ? (float) value : value;
  }

  static double ulp(DType dtype, double value) {
    return dtype == DType.FLOAT32 ? Math.ulp((float) value) : Math.ulp(value);
  }

  /** Returns g(n), the largest relative error of n roundings in a row. */
  static double roundings(DType dtype, double n) {
    return Math.expm1(n * unit(dtype));
  }

  /** Returns s(n), the error of a sum of n terms relative to the sum of their magnitudes. */
  public static double sumTolerance(DType dtype, long n) {
    return dtype == DType.FLOAT32 ? FLOAT32_SUM_TOLERANCE : roundings(dtype, n + 2.0);
  }
}

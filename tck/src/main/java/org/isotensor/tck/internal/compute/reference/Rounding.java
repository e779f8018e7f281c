package org.isotensor.tck.internal.compute.reference;

import org.isotensor.DType;
import org.isotensor.tck.internal.NarrowFloat;

/** The quantities in which the specification states its bounds. */
public final class Rounding {
  private static final double FLOAT32_SUM_TOLERANCE = 1e-5;

  private Rounding() {}

  /** Returns u, the largest relative error of one rounding. */
  public static double unit(DType dtype) {
    return switch (dtype) {
      case FLOAT16 -> 0x1p-11;
      case BFLOAT16 -> 0x1p-8;
      case FLOAT32 -> 0x1p-24;
      default -> 0x1p-53;
    };
  }

  public static double smallestNormal(DType dtype) {
    return switch (dtype) {
      case FLOAT16 -> 0x1p-14;
      case BFLOAT16, FLOAT32 -> Float.MIN_NORMAL;
      default -> Double.MIN_NORMAL;
    };
  }

  public static double largest(DType dtype) {
    return switch (dtype) {
      case FLOAT16 -> 65_504;
      case BFLOAT16 -> 0x1.fep127;
      case FLOAT32 -> Float.MAX_VALUE;
      default -> Double.MAX_VALUE;
    };
  }

  /** Rounds as an operation does, which computes a 16-bit float in float32. */
  static double round(DType dtype, double value) {
    return switch (dtype) {
      case FLOAT16, BFLOAT16 -> NarrowFloat.of(dtype).round((float) value);
      case FLOAT32 -> (float) value;
      default -> value;
    };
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

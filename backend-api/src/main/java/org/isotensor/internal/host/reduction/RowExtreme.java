package org.isotensor.internal.host.reduction;

import org.isotensor.internal.parallel.Simd;

/** The extremes of consecutive floats, as {@link Math#max} has them: NaN wins, and 0 exceeds -0. */
public final class RowExtreme {
  private RowExtreme() {}

  public static float max(float[] x, int start, int count) {
    return signedMax(x, start, count, 1);
  }

  public static float min(float[] x, int start, int count) {
    return -signedMax(x, start, count, -1);
  }

  /** Returns the largest product of an element and {@code sign}. */
  private static float signedMax(float[] x, int start, int count, float sign) {
    if (Simd.IS_USABLE && count >= VectorRows.LANES) {
      return VectorRows.signedMax(x, start, count, sign);
    }
    // A branch that is seldom taken costs less than Math.max, but takes the zeros as equal.
    float largest = Float.NEGATIVE_INFINITY;
    for (int i = start; i < start + count; i++) {
      float value = sign * x[i];
      if (!(value <= largest)) {
        if (Float.isNaN(value)) {
          return value;
        }
        largest = value;
      }
    }
    if (Float.compare(largest, -0f) == 0) {
      for (int i = start; i < start + count; i++) {
        if (Float.floatToRawIntBits(sign * x[i]) == 0) {
          return 0;
        }
      }
    }
    return largest;
  }
}

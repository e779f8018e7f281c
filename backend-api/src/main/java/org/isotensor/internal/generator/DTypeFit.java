package org.isotensor.internal.generator;

import org.isotensor.DType;
import org.isotensor.random.Distribution;

/** Decides whether a dtype can hold every value of a distribution. */
final class DTypeFit {
  // Just above sqrt(-2 ln epsilon), the largest radius that Box-Muller gives.
  private static final double NORMAL_REACH_FLOAT32 = 5.68;
  private static final double NORMAL_REACH_FLOAT64 = 8.58;

  private DTypeFit() {}

  static void check(Distribution distribution, DType dtype) {
    if (distribution instanceof Distribution.Uniform uniform) {
      requireFloat("uniform", dtype);
      double min = finite("uniform", "min", uniform.min(), dtype);
      double max = finite("uniform", "max", uniform.max(), dtype);
      finite("uniform", "max - min", max - min, dtype);
    } else if (distribution instanceof Distribution.Normal normal) {
      requireFloat("normal", dtype);
      double mean = finite("normal", "mean", normal.mean(), dtype);
      double stddev = finite("normal", "stddev", normal.stddev(), dtype);
      double reach = dtype == DType.FLOAT32 ? NORMAL_REACH_FLOAT32 : NORMAL_REACH_FLOAT64;
      finite(
          "normal",
          "the largest value for this mean and stddev",
          Math.abs(mean) + reach * stddev,
          dtype);
    } else if (distribution instanceof Distribution.TruncatedNormal normal) {
      requireFloat("truncatedNormal", dtype);
      finite("truncatedNormal", "mean", normal.mean(), dtype);
      finite("truncatedNormal", "stddev", normal.stddev(), dtype);
      finite("truncatedNormal", "mean + lower * stddev", Truncation.lowest(normal), dtype);
      finite("truncatedNormal", "mean + upper * stddev", Truncation.highest(normal), dtype);
    } else if (distribution instanceof Distribution.Integers integers) {
      checkIntegers(integers, dtype);
    }
  }

  private static void checkIntegers(Distribution.Integers integers, DType dtype) {
    if (!dtype.isInteger()) {
      throw refusal("integers", "dtype", dtype, "int32 or int64");
    }
    if (dtype == DType.INT32 && integers.min() < Integer.MIN_VALUE) {
      throw refusal("integers", "min", integers.min(), "at least -2147483648 for int32");
    }
    if (dtype == DType.INT32 && integers.max() - 1 > Integer.MAX_VALUE) {
      throw refusal("integers", "max", integers.max(), "at most 2147483648 for int32");
    }
  }

  private static void requireFloat(String operation, DType dtype) {
    if (!dtype.isFloat()) {
      throw refusal(operation, "dtype", dtype, "float32 or float64");
    }
  }

  /** Returns the value rounded to the dtype. */
  private static double finite(String operation, String argument, double value, DType dtype) {
    double rounded = dtype == DType.FLOAT32 ? (float) value : value;
    if (!Double.isFinite(rounded)) {
      throw refusal(operation, argument, value, "a number that is finite in " + dtype);
    }
    return rounded;
  }

  private static IllegalArgumentException refusal(
      String operation, String argument, Object value, String expected) {
    return new IllegalArgumentException(
        "%s: %s is %s, expected %s".formatted(operation, argument, value, expected));
  }
}

package org.isotensor.internal.generator;

import org.isotensor.DType;
import org.isotensor.internal.shape.ElementType;
import org.isotensor.random.Distribution;

/** Decides whether a dtype can hold every value of a distribution. */
final class DTypeFit {
  // Just above sqrt(-2 ln epsilon), the largest radius that Box-Muller gives.
  private static final double NORMAL_REACH_FLOAT32 = 5.68;
  private static final double NORMAL_REACH_FLOAT64 = 8.58;

  private DTypeFit() {}

  static void check(Distribution distribution, DType dtype) {
    DType drawnIn = ElementType.computedIn(dtype);
    if (distribution instanceof Distribution.Uniform uniform) {
      requireFloat("uniform", dtype);
      double min = finite("uniform", "min", uniform.min(), dtype);
      double max = finite("uniform", "max", uniform.max(), dtype);
      finite("uniform", "max - min", max - min, drawnIn);
    } else if (distribution instanceof Distribution.Normal normal) {
      requireFloat("normal", dtype);
      double mean = finite("normal", "mean", normal.mean(), dtype);
      double stddev = finite("normal", "stddev", normal.stddev(), dtype);
      double reach = StreamDTypes.isSingle(drawnIn) ? NORMAL_REACH_FLOAT32 : NORMAL_REACH_FLOAT64;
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
      throw refusal("integers", "dtype", dtype, "an integer dtype");
    }
    if (integers.min() < dtype.lowestInteger()) {
      throw refusal(
          "integers", "min", integers.min(), "at least " + dtype.lowestInteger() + " for " + dtype);
    }
    if (integers.max() - 1 > dtype.largestInteger()) {
      throw refusal(
          "integers",
          "max",
          integers.max(),
          "at most " + (dtype.largestInteger() + 1) + " for " + dtype);
    }
  }

  private static void requireFloat(String operation, DType dtype) {
    if (!dtype.isFloat()) {
      throw refusal(operation, "dtype", dtype, "a float dtype");
    }
  }

  /** Returns the value as a draw of the dtype computes with it. */
  private static double finite(String operation, String argument, double value, DType dtype) {
    if (!Double.isFinite(new Rounding(dtype).nearest(value))) {
      throw refusal(operation, argument, value, "a number that is finite in " + dtype);
    }
    return new Rounding(ElementType.computedIn(dtype)).nearest(value);
  }

  private static IllegalArgumentException refusal(
      String operation, String argument, Object value, String expected) {
    return new IllegalArgumentException(
        "%s: %s is %s, expected %s".formatted(operation, argument, value, expected));
  }
}

package org.isotensor.internal.generator;

import org.isotensor.DType;
import org.isotensor.internal.shape.BFloat16;
import org.isotensor.internal.shape.Float16;
import org.isotensor.internal.shape.RoundToOdd;

/** Finds the values that a float dtype has at and beside a number. */
public record Rounding(DType dtype) {
  /** The negative value nearest to 0, in both 16-bit dtypes. */
  private static final short JUST_BELOW_ZERO = (short) 0x8001;

  /** Rounds once, to nearest even. */
  public double nearest(double number) {
    return switch (dtype) {
      case FLOAT32 -> (float) number;
      case FLOAT64 -> number;
      case FLOAT16 -> Float16.widen(Float16.round(RoundToOdd.of(number)));
      case BFLOAT16 -> BFloat16.widen(BFloat16.round(RoundToOdd.of(number)));
      case INT32, INT64, BOOL, INT8, UINT8 -> throw notAFloat();
    };
  }

  /** Returns the value just below one that the dtype has. */
  public double below(double value) {
    return switch (dtype) {
      case FLOAT32 -> Math.nextDown((float) value);
      case FLOAT64 -> Math.nextDown(value);
      case FLOAT16 -> Float16.widen(stepDown(Float16.round((float) value), value));
      case BFLOAT16 -> BFloat16.widen(stepDown(BFloat16.round((float) value), value));
      case INT32, INT64, BOOL, INT8, UINT8 -> throw notAFloat();
    };
  }

  /** Returns the greatest value that is at most a number. */
  double floor(double number) {
    double nearest = nearest(number);
    return nearest > number ? below(nearest) : nearest;
  }

  /** Returns the least value that is at least a number. */
  double ceiling(double number) {
    return -floor(-number);
  }

  private static short stepDown(short bits, double value) {
    return value == 0 ? JUST_BELOW_ZERO : (short) (value > 0 ? bits - 1 : bits + 1);
  }

  private IllegalArgumentException notAFloat() {
    return new IllegalArgumentException(dtype + " is not a float dtype");
  }
}

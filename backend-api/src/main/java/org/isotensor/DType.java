package org.isotensor;

import java.util.Locale;

/**
 * The type of a tensor's elements. Later releases may add types; an engine is only ever given those
 * that it declares.
 *
 * <p>The last four are <i>narrow</i>. An operation widens them to {@code FLOAT32} or {@code INT32},
 * computes in that, and then rounds or wraps its result once.
 */
public enum DType {
  /** IEEE 754 single precision, the default. */
  FLOAT32(4),
  /** IEEE 754 double precision. */
  FLOAT64(8),
  /** Signed 32-bit integers, which wrap on overflow. */
  INT32(4),
  /** Signed 64-bit integers, which wrap on overflow. */
  INT64(8),
  /** True or false; one byte, 0 or 1, in a buffer. */
  BOOL(1),
  /** IEEE 754 half precision, with 11 significant bits and values up to 65,504. */
  FLOAT16(2),
  /** The upper half of a {@code FLOAT32}, with its range and 8 significant bits. */
  BFLOAT16(2),
  /** Integers from -128 to 127, which wrap on overflow. */
  INT8(1),
  /** Integers from 0 to 255, which wrap on overflow. */
  UINT8(1);

  private final int byteSize;

  DType(int byteSize) {
    this.byteSize = byteSize;
  }

  /** Returns the number of bytes that one element takes. */
  public int byteSize() {
    return byteSize;
  }

  /** Returns whether this is a floating-point type. */
  public boolean isFloat() {
    return this == FLOAT32 || this == FLOAT64 || this == FLOAT16 || this == BFLOAT16;
  }

  /** Returns whether this is an integer type, which {@link #BOOL} is not. */
  public boolean isInteger() {
    return this == INT32 || this == INT64 || this == INT8 || this == UINT8;
  }

  /**
   * Returns the distance from 1 to the next larger value of this float type.
   *
   * @throws IllegalArgumentException if it is not a float type
   */
  public double epsilon() {
    return floatLimits("epsilon").epsilon();
  }

  /**
   * Returns the smallest positive value of this float type that has its full precision.
   *
   * @throws IllegalArgumentException if it is not a float type
   */
  public double smallestNormal() {
    return floatLimits("smallestNormal").smallestNormal();
  }

  /**
   * Returns the largest finite value of this float type. Its negative is the lowest one.
   *
   * @throws IllegalArgumentException if it is not a float type
   */
  public double largestFinite() {
    return floatLimits("largestFinite").largestFinite();
  }

  /**
   * Returns the lowest value of this integer type.
   *
   * @throws IllegalArgumentException if it is not an integer type
   */
  public long lowestInteger() {
    return integerLimits("lowestInteger").lowest();
  }

  /**
   * Returns the largest value of this integer type.
   *
   * @throws IllegalArgumentException if it is not an integer type
   */
  public long largestInteger() {
    return integerLimits("largestInteger").largest();
  }

  /** Returns NumPy's name for this type, such as {@code float32}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }

  private FloatLimits floatLimits(String op) {
    return switch (this) {
      case FLOAT32 -> new FloatLimits(Math.ulp(1f), Float.MIN_NORMAL, Float.MAX_VALUE);
      case FLOAT64 -> new FloatLimits(Math.ulp(1.0), Double.MIN_NORMAL, Double.MAX_VALUE);
      case FLOAT16 -> new FloatLimits(0x1p-10, 0x1p-14, 0x1.ffcp15);
      case BFLOAT16 -> new FloatLimits(0x1p-7, Float.MIN_NORMAL, 0x1.fep127);
      case INT32, INT64, BOOL, INT8, UINT8 -> throw isNot(op, "a float dtype");
    };
  }

  private IntegerLimits integerLimits(String op) {
    return switch (this) {
      case INT32 -> new IntegerLimits(Integer.MIN_VALUE, Integer.MAX_VALUE);
      case INT64 -> new IntegerLimits(Long.MIN_VALUE, Long.MAX_VALUE);
      case INT8 -> new IntegerLimits(Byte.MIN_VALUE, Byte.MAX_VALUE);
      case UINT8 -> new IntegerLimits(0, 255);
      case FLOAT32, FLOAT64, BOOL, FLOAT16, BFLOAT16 -> throw isNot(op, "an integer dtype");
    };
  }

  private IllegalArgumentException isNot(String op, String expected) {
    return new IllegalArgumentException(op + ": the dtype is " + this + ", expected " + expected);
  }

  private record FloatLimits(double epsilon, double smallestNormal, double largestFinite) {}

  private record IntegerLimits(long lowest, long largest) {}
}

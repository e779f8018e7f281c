package org.isotensor;

import java.util.Locale;

/**
 * The type of a tensor's elements. Later releases may add types; an engine is only ever given those
 * that it declares.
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
  BOOL(1);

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
    return this == FLOAT32 || this == FLOAT64;
  }

  /** Returns whether this is an integer type, which {@link #BOOL} is not. */
  public boolean isInteger() {
    return this == INT32 || this == INT64;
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
      case INT32, INT64, BOOL -> throw isNot(op, "a float dtype");
    };
  }

  private IntegerLimits integerLimits(String op) {
    return switch (this) {
      case INT32 -> new IntegerLimits(Integer.MIN_VALUE, Integer.MAX_VALUE);
      case INT64 -> new IntegerLimits(Long.MIN_VALUE, Long.MAX_VALUE);
      case FLOAT32, FLOAT64, BOOL -> throw isNot(op, "an integer dtype");
    };
  }

  private IllegalArgumentException isNot(String op, String expected) {
    return new IllegalArgumentException(op + ": the dtype is " + this + ", expected " + expected);
  }

  private record FloatLimits(double epsilon, double smallestNormal, double largestFinite) {}

  private record IntegerLimits(long lowest, long largest) {}
}

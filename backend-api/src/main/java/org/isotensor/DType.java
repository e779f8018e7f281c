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

  /** Returns NumPy's name for this type, such as {@code float32}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}

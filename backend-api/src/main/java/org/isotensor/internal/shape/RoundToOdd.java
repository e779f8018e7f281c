package org.isotensor.internal.shape;

/**
 * Turns a number into a float on its way to 16 bits. Rounding to nearest twice could make a tie of
 * a value that lies just beside one. So the first step truncates, and sets the last bit if anything
 * was lost; the second then gives what a single rounding would.
 */
public final class RoundToOdd {
  /** The bits of a long that a double may lack. */
  private static final long LOW_BITS = (1 << (Long.SIZE - 53)) - 1;

  private RoundToOdd() {}

  public static float of(double value) {
    float nearest = (float) value;
    if (nearest == value || Double.isNaN(value)) {
      return nearest;
    }
    int bits = Float.floatToRawIntBits(nearest);
    return Float.intBitsToFloat((Math.abs(nearest) > Math.abs(value) ? bits - 1 : bits) | 1);
  }

  public static float of(long value) {
    boolean fitsADouble = (-(1L << 53) <= value && value <= 1L << 53) || (value & LOW_BITS) == 0;
    return of((double) (fitsADouble ? value : (value & ~LOW_BITS) | (LOW_BITS + 1)));
  }

  /** Takes a {@code Long}, or any other box whose value a double holds. */
  static float of(Number value) {
    return value instanceof Long whole ? of(whole.longValue()) : of(value.doubleValue());
  }
}

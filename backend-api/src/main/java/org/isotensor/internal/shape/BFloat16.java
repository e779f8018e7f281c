package org.isotensor.internal.shape;

/** The upper half of a float32: a sign, 8 bits of exponent and 7 of fraction. */
public final class BFloat16 {
  private static final int FRACTION = 0x007f;
  private static final int QUIET = 0x0040;
  private static final int WIDE_INFINITY = 0x7f800000;

  private BFloat16() {}

  /** Returns the same value. A NaN keeps its sign and payload. */
  public static float widen(short bits) {
    return Float.intBitsToFloat(bits << Short.SIZE);
  }

  /** Rounds to nearest even. It undoes {@link #widen} for every value, NaN included. */
  public static short round(float value) {
    int bits = Float.floatToRawIntBits(value);
    int upper = bits >>> Short.SIZE;
    if ((bits & Integer.MAX_VALUE) > WIDE_INFINITY) {
      return (short) ((upper & FRACTION) == 0 ? upper | QUIET : upper);
    }
    return (short) ((bits + 0x7fff + (upper & 1)) >>> Short.SIZE);
  }
}

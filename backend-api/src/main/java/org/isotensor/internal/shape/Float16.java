package org.isotensor.internal.shape;

/** IEEE 754 half precision: a sign, 5 bits of exponent and 10 of fraction. */
public final class Float16 {
  private static final int DROPPED_BITS = 13;
  private static final int SIGN = 0x8000;
  private static final int INFINITY = 0x7c00;
  private static final int LEAST_NORMAL = 0x0400;
  private static final int QUIET = 0x0200;

  /** The difference of the two types' exponent biases, in the bits of a float. */
  private static final int REBIAS = (127 - 15) << 23;

  private static final int EXPONENT_STEP = 1 << 23;

  /** The least normal value, in the bits of a float. */
  private static final int LEAST_BINADE = REBIAS + EXPONENT_STEP;

  /** Half-way from the largest finite value to 2^16. */
  private static final float OVERFLOW = 65520;

  private Float16() {}

  /** Returns the same value. A NaN keeps its sign and payload. */
  public static float widen(short bits) {
    int magnitude = bits & (SIGN - 1);
    int wide;
    if (magnitude < LEAST_NORMAL) {
      wide = Float.floatToRawIntBits(magnitude * 0x1p-24f);
    } else {
      wide = (magnitude << DROPPED_BITS) + (magnitude < INFINITY ? REBIAS : 2 * REBIAS);
    }
    return Float.intBitsToFloat((bits & SIGN) << Short.SIZE | wide);
  }

  /** Rounds to nearest even. It undoes {@link #widen} for every value, NaN included. */
  public static short round(float value) {
    int bits = Float.floatToRawIntBits(value);
    int wide = bits & Integer.MAX_VALUE;
    float size = Math.abs(value);
    int magnitude;
    if (size < OVERFLOW) {
      // The offset's last place is that of the result, so the addition rounds. Zeros, which
      // often lie at random, take no branch of their own.
      int above = (wide & -EXPONENT_STEP) - LEAST_BINADE;
      int binades = above & ~(above >> 31);
      int offset = LEAST_BINADE + binades + DROPPED_BITS * EXPONENT_STEP;
      magnitude =
          Float.floatToRawIntBits(size + Float.intBitsToFloat(offset))
              - offset
              + (binades >> DROPPED_BITS);
    } else if (Float.isNaN(value)) {
      int payload = wide >> DROPPED_BITS & (LEAST_NORMAL - 1);
      magnitude = INFINITY | (payload == 0 ? QUIET : payload);
    } else {
      magnitude = INFINITY;
    }
    return (short) ((bits >>> Short.SIZE & SIGN) | magnitude);
  }
}

package org.isotensor.internal.host.elements;

import org.isotensor.DType;
import org.isotensor.internal.parallel.Simd;
import org.isotensor.internal.shape.BFloat16;
import org.isotensor.internal.shape.Float16;
import org.isotensor.internal.shape.RoundToOdd;

/** The loops between a narrow dtype and the one that it is computed in. */
final class NarrowCasts {
  /** Looking a value up is faster than decoding it. The table is made when first needed. */
  private static final class Float16Table {
    static final float[] VALUES = new float[1 << Short.SIZE];

    static {
      for (int bits = 0; bits < VALUES.length; bits++) {
        VALUES[bits] = Float16.widen((short) bits);
      }
    }
  }

  private NarrowCasts() {}

  /** Copies to an array of floats or ints. */
  static void widen(DType narrow, Object from, int start, Object to, int at, int count) {
    switch (narrow) {
      case FLOAT16 -> widenFloat16((short[]) from, start, (float[]) to, at, count);
      case BFLOAT16 -> widenBFloat16((short[]) from, start, (float[]) to, at, count);
      case INT8 -> widenBytes((byte[]) from, start, -1, (int[]) to, at, count);
      case UINT8 -> widenBytes((byte[]) from, start, 0xff, (int[]) to, at, count);
      default -> throw notNarrow(narrow);
    }
  }

  /** Copies from an array of floats, which are rounded, or of ints, which wrap. */
  static void narrow(Object from, int start, DType narrow, Object to, int at, int count) {
    switch (narrow) {
      case FLOAT16 -> roundToFloat16((float[]) from, start, (short[]) to, at, count);
      case BFLOAT16 -> roundToBFloat16((float[]) from, start, (short[]) to, at, count);
      case INT8, UINT8 -> wrap((int[]) from, start, (byte[]) to, at, count);
      default -> throw notNarrow(narrow);
    }
  }

  /**
   * Copies doubles or longs to the start of an array from which {@link #narrow} finishes the cast
   * with one rounding. Doubles saturate on their way to an integer.
   */
  static void prepare(Object from, int start, DType narrow, Object to, int count) {
    if (from instanceof double[] doubles && to instanceof float[] floats) {
      for (int i = 0; i < count; i++) {
        floats[i] = RoundToOdd.of(doubles[start + i]);
      }
    } else if (from instanceof double[] doubles) {
      saturate(doubles, start, narrow, (int[]) to, count);
    } else if (to instanceof float[] floats) {
      long[] longs = (long[]) from;
      for (int i = 0; i < count; i++) {
        floats[i] = RoundToOdd.of(longs[start + i]);
      }
    } else {
      long[] longs = (long[]) from;
      int[] ints = (int[]) to;
      for (int i = 0; i < count; i++) {
        ints[i] = (int) longs[start + i];
      }
    }
  }

  private static void saturate(double[] from, int start, DType narrow, int[] to, int count) {
    int least = (int) narrow.lowestInteger();
    int most = (int) narrow.largestInteger();
    for (int i = 0; i < count; i++) {
      to[i] = Math.max(least, Math.min(most, (int) from[start + i]));
    }
  }

  private static void widenFloat16(short[] from, int start, float[] to, int at, int count) {
    int done = Simd.IS_USABLE ? VectorNarrowCasts.widenFloat16(from, start, to, at, count) : 0;
    for (int i = done; i < count; i++) {
      to[at + i] = Float16Table.VALUES[from[start + i] & 0xffff];
    }
  }

  private static void widenBFloat16(short[] from, int start, float[] to, int at, int count) {
    int done = Simd.IS_USABLE ? VectorNarrowCasts.widenBFloat16(from, start, to, at, count) : 0;
    for (int i = done; i < count; i++) {
      to[at + i] = BFloat16.widen(from[start + i]);
    }
  }

  /** Quantized weights go straight to floats. */
  static void widenInt8(byte[] from, int start, float[] to, int at, int count) {
    int done = Simd.IS_USABLE ? VectorNarrowCasts.widenInt8(from, start, to, at, count) : 0;
    for (int i = done; i < count; i++) {
      to[at + i] = from[start + i];
    }
  }

  private static void widenBytes(byte[] from, int start, int mask, int[] to, int at, int count) {
    for (int i = 0; i < count; i++) {
      to[at + i] = from[start + i] & mask;
    }
  }

  private static void roundToFloat16(float[] from, int start, short[] to, int at, int count) {
    int done = Simd.IS_USABLE ? VectorNarrowCasts.roundToFloat16(from, start, to, at, count) : 0;
    for (int i = done; i < count; i++) {
      to[at + i] = Float16.round(from[start + i]);
    }
  }

  private static void roundToBFloat16(float[] from, int start, short[] to, int at, int count) {
    int done = Simd.IS_USABLE ? VectorNarrowCasts.roundToBFloat16(from, start, to, at, count) : 0;
    for (int i = done; i < count; i++) {
      to[at + i] = BFloat16.round(from[start + i]);
    }
  }

  private static void wrap(int[] from, int start, byte[] to, int at, int count) {
    for (int i = 0; i < count; i++) {
      to[at + i] = (byte) from[start + i];
    }
  }

  private static IllegalArgumentException notNarrow(DType dtype) {
    return new IllegalArgumentException(dtype + " is not a narrow dtype");
  }
}

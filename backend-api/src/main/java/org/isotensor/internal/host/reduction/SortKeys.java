package org.isotensor.internal.host.reduction;

import org.isotensor.DType;
import org.isotensor.internal.host.elements.Cursor;
import org.isotensor.internal.host.elements.Elements;

/** A view of elements as keys that rise in the wanted order. Those of a 32-bit dtype fit an int. */
final class SortKeys extends Elements {
  private final Elements base;
  private final int inversion;
  private final boolean nanFirst;
  private final long nanKey;

  SortKeys(Elements base, boolean descending, boolean nanFirst) {
    super(DType.INT64, base.size());
    this.base = base.dtype().isFloat() ? base.computed() : base.widened();
    this.inversion = descending ? -1 : 0;
    this.nanFirst = nanFirst;
    this.nanKey = base.dtype() == DType.FLOAT64 ? doubleKey(Double.NaN) : floatKey(Float.NaN);
  }

  /** Returns keys with NaN as the largest value. */
  static SortKeys ascending(Elements base) {
    return new SortKeys(base, /* descending= */ false, /* nanFirst= */ false);
  }

  boolean isNaN(long key) {
    return base.dtype().isFloat() && key == nanKey;
  }

  @Override
  public void read(int offset, Object to, int at, int count) {
    long[] keys = (long[]) to;
    Cursor cursor = new Cursor(base);
    int start = cursor.load(offset, count);
    Object array = cursor.array();
    if (array instanceof float[] floats) {
      for (int i = 0; i < count; i++) {
        keys[at + i] = floatKey(floats[start + i]);
      }
    } else if (array instanceof double[] doubles) {
      for (int i = 0; i < count; i++) {
        keys[at + i] = doubleKey(doubles[start + i]);
      }
    } else {
      long[] longs = (long[]) array;
      for (int i = 0; i < count; i++) {
        keys[at + i] = longs[start + i] ^ inversion;
      }
    }
    cursor.close();
  }

  /** Adding 0 turns -0 into 0, and the bits of a negative float rise as it falls. */
  int floatKey(float x) {
    if (Float.isNaN(x)) {
      return nanFirst ? Integer.MIN_VALUE : Integer.MAX_VALUE;
    }
    int bits = Float.floatToRawIntBits(x + 0f);
    return bits ^ ((bits >> 31) >>> 1) ^ inversion;
  }

  /** The inverse of {@link #floatKey}. */
  float floatOf(int key) {
    int bits = key ^ inversion;
    return Float.intBitsToFloat(bits ^ ((bits >> 31) >>> 1));
  }

  private long doubleKey(double x) {
    if (Double.isNaN(x)) {
      return nanFirst ? Long.MIN_VALUE : Long.MAX_VALUE;
    }
    long bits = Double.doubleToRawLongBits(x + 0d);
    return bits ^ ((bits >> 63) >>> 1) ^ inversion;
  }
}

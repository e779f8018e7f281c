package org.isotensor.internal.host.movement;

import org.isotensor.ScatterMode;

/** The loops that multiply a row by its update, or keep the extremes of the two. */
final class RowUpdates {
  private RowUpdates() {}

  /** Takes arrays of floats or of longs. */
  static void apply(ScatterMode mode, Object from, int start, Object to, int at, int count) {
    boolean multiplies = mode == ScatterMode.MULTIPLY;
    boolean keepsMax = mode == ScatterMode.MAX;
    if (to instanceof float[] floats && from instanceof float[] updates) {
      for (int i = 0; i < count; i++) {
        float a = floats[at + i];
        float b = updates[start + i];
        floats[at + i] = multiplies ? a * b : keepsMax ? Math.max(a, b) : Math.min(a, b);
      }
    } else if (to instanceof double[] doubles && from instanceof double[] updates) {
      for (int i = 0; i < count; i++) {
        double a = doubles[at + i];
        double b = updates[start + i];
        doubles[at + i] = multiplies ? a * b : keepsMax ? Math.max(a, b) : Math.min(a, b);
      }
    } else {
      long[] longs = (long[]) to;
      long[] updates = (long[]) from;
      for (int i = 0; i < count; i++) {
        long a = longs[at + i];
        long b = updates[start + i];
        longs[at + i] = multiplies ? a * b : keepsMax ? Math.max(a, b) : Math.min(a, b);
      }
    }
  }
}

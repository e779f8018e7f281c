package org.isotensor.internal.sampling;

/** The loops over all candidates of a gamma draw, on arrays of floats or of doubles. */
final class GammaLoops {
  private GammaLoops() {}

  /**
   * Turns normal values into {@code w = 1 + t}. The logarithm of the chance to accept one is at
   * least {@code -0.75 d t^4 / min(w, 1)}, so a positive margin accepts it.
   */
  static void squeeze(Object w, Object v, Object d, Object margins, int count) {
    if (w instanceof float[] floats) {
      squeeze(floats, (float[]) v, (float[]) d, (float[]) margins, count);
    } else {
      squeeze((double[]) w, (double[]) v, (double[]) d, (double[]) margins, count);
    }
  }

  private static void squeeze(float[] w, float[] v, float[] d, float[] margins, int count) {
    for (int i = 0; i < count; i++) {
      float t = w[i] / (float) Math.sqrt(9 * d[i]);
      float square = t * t;
      margins[i] = Math.min(1 + t, 1) * v[i] - 0.75f * d[i] * square * square;
      w[i] = 1 + t;
    }
  }

  private static void squeeze(double[] w, double[] v, double[] d, double[] margins, int count) {
    for (int i = 0; i < count; i++) {
      double t = w[i] / Math.sqrt(9 * d[i]);
      double square = t * t;
      margins[i] = Math.min(1 + t, 1) * v[i] - 0.75 * d[i] * square * square;
      w[i] = 1 + t;
    }
  }

  /** Lists the positions of the margins that are not positive, and returns their number. */
  static int listUnlessPositive(Object margins, int count, int[] positions) {
    int listed = 0;
    if (margins instanceof float[] floats) {
      for (int i = 0; i < count; i++) {
        if (floats[i] <= 0) {
          positions[listed++] = i;
        }
      }
    } else {
      double[] doubles = (double[]) margins;
      for (int i = 0; i < count; i++) {
        if (doubles[i] <= 0) {
          positions[listed++] = i;
        }
      }
    }
    return listed;
  }

  /** Turns each w into {@code d w^3}. */
  static void cube(Object w, Object d, int count) {
    if (w instanceof float[] floats) {
      cube(floats, (float[]) d, count);
    } else {
      cube((double[]) w, (double[]) d, count);
    }
  }

  private static void cube(float[] w, float[] d, int count) {
    for (int i = 0; i < count; i++) {
      w[i] = w[i] * w[i] * w[i] * d[i];
    }
  }

  private static void cube(double[] w, double[] d, int count) {
    for (int i = 0; i < count; i++) {
      w[i] = w[i] * w[i] * w[i] * d[i];
    }
  }
}

package org.isotensor.internal.host.product;

/** The inner loops of {@link DotProducts}, over arrays of one float type. */
final class DotLoops {
  private DotLoops() {}

  /** Adds one term to each of {@code count} chains. */
  static void addTerms(Object a, int inA, Object b, int inB, Object chains, int count) {
    if (chains instanceof float[] sums && a instanceof float[] x && b instanceof float[] y) {
      for (int i = 0; i < count; i++) {
        sums[i] = Math.fma(x[inA + i], y[inB + i], sums[i]);
      }
    } else {
      double[] sums = (double[]) chains;
      double[] x = (double[]) a;
      double[] y = (double[]) b;
      for (int i = 0; i < count; i++) {
        sums[i] = Math.fma(x[inA + i], y[inB + i], sums[i]);
      }
    }
  }

  /**
   * Adds one chain of {@code depth} terms to the total of each row. Two rows run side by side,
   * since each step of a chain waits for the one before.
   */
  static void addChains(
      Object a, int inA, Object b, int inB, int pitch, int depth, Object totals, int at, int rows) {
    if (totals instanceof float[] floats) {
      addChains((float[]) a, inA, (float[]) b, inB, pitch, depth, floats, at, rows);
    } else {
      addChains((double[]) a, inA, (double[]) b, inB, pitch, depth, (double[]) totals, at, rows);
    }
  }

  private static void addChains(
      float[] a,
      int inA,
      float[] b,
      int inB,
      int pitch,
      int depth,
      float[] totals,
      int at,
      int rows) {
    for (int row = 0; row < rows; row += 2) {
      boolean isPair = row + 1 < rows;
      int next = isPair ? pitch : 0;
      float upper = 0;
      float lower = 0;
      for (int i = row * pitch; i < row * pitch + depth; i++) {
        upper = Math.fma(a[inA + i], b[inB + i], upper);
        lower = Math.fma(a[inA + next + i], b[inB + next + i], lower);
      }
      totals[at + row] += upper;
      if (isPair) {
        totals[at + row + 1] += lower;
      }
    }
  }

  private static void addChains(
      double[] a,
      int inA,
      double[] b,
      int inB,
      int pitch,
      int depth,
      double[] totals,
      int at,
      int rows) {
    for (int row = 0; row < rows; row += 2) {
      boolean isPair = row + 1 < rows;
      int next = isPair ? pitch : 0;
      double upper = 0;
      double lower = 0;
      for (int i = row * pitch; i < row * pitch + depth; i++) {
        upper = Math.fma(a[inA + i], b[inB + i], upper);
        lower = Math.fma(a[inA + next + i], b[inB + next + i], lower);
      }
      totals[at + row] += upper;
      if (isPair) {
        totals[at + row + 1] += lower;
      }
    }
  }
}

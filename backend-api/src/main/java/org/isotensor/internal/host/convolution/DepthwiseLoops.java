package org.isotensor.internal.host.convolution;

import org.isotensor.internal.host.product.RunningProduct;

/** The arithmetic of {@link Depthwise}. */
final class DepthwiseLoops {
  /** One for each tap of the commonest window, and enough to hide a multiplication's latency. */
  static final int CHAINS = 9;

  private DepthwiseLoops() {}

  /**
   * Continues each position's chain with one row or three, each times its weight. Adding 0 stands
   * for adding the chain to its total, and changes only the sign of a zero however often it is
   * done.
   */
  static void addRows(float[] weights, int at, float[][] rows, int some, float[] sums, int count) {
    if (some == 1) {
      addRow(weights[at], rows[0], sums, count);
      return;
    }
    float w0 = weights[at];
    float w1 = weights[at + 1];
    float w2 = weights[at + 2];
    float[] x0 = rows[0];
    float[] x1 = rows[1];
    float[] x2 = rows[2];
    for (int i = 0; i < count; i++) {
      sums[i] = Math.fma(w2, x2[i], Math.fma(w1, x1[i], Math.fma(w0, x0[i], sums[i]))) + 0f;
    }
  }

  private static void addRow(float weight, float[] row, float[] sums, int count) {
    for (int i = 0; i < count; i++) {
      sums[i] = Math.fma(weight, row[i], sums[i]) + 0f;
    }
  }

  static void scale(float weight, float[] row, float[] products, int count) {
    for (int i = 0; i < count; i++) {
      products[i] = weight * row[i];
    }
  }

  /** Adds to {@code some} totals the product of {@code upstream} with each of the first rows. */
  static void addChains(
      float[] upstream, float[][] rows, int some, int count, float[] totals, int at) {
    for (int start = 0; start < count; start += RunningProduct.CHAIN) {
      float[] chains = chains(upstream, rows, start, Math.min(count, start + RunningProduct.CHAIN));
      for (int i = 0; i < some; i++) {
        totals[at + i] += chains[i];
      }
    }
  }

  private static float[] chains(float[] upstream, float[][] rows, int start, int end) {
    float[] x0 = rows[0];
    float[] x1 = rows[1];
    float[] x2 = rows[2];
    float[] x3 = rows[3];
    float[] x4 = rows[4];
    float[] x5 = rows[5];
    float[] x6 = rows[6];
    float[] x7 = rows[7];
    float[] x8 = rows[8];
    float c0 = 0;
    float c1 = 0;
    float c2 = 0;
    float c3 = 0;
    float c4 = 0;
    float c5 = 0;
    float c6 = 0;
    float c7 = 0;
    float c8 = 0;
    for (int i = start; i < end; i++) {
      float g = upstream[i];
      c0 = Math.fma(g, x0[i], c0);
      c1 = Math.fma(g, x1[i], c1);
      c2 = Math.fma(g, x2[i], c2);
      c3 = Math.fma(g, x3[i], c3);
      c4 = Math.fma(g, x4[i], c4);
      c5 = Math.fma(g, x5[i], c5);
      c6 = Math.fma(g, x6[i], c6);
      c7 = Math.fma(g, x7[i], c7);
      c8 = Math.fma(g, x8[i], c8);
    }
    return new float[] {c0, c1, c2, c3, c4, c5, c6, c7, c8};
  }
}

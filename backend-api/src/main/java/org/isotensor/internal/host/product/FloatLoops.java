package org.isotensor.internal.host.product;

import java.util.Arrays;

/** The loops for {@code float}. */
final class FloatLoops implements MatmulLoops {
  @Override
  public void addFourRows(Object factors, int at, Object[] rows, Object sums, int count) {
    float[] a = (float[]) factors;
    float[] c = (float[]) sums;
    float a0 = a[at];
    float a1 = a[at + 1];
    float a2 = a[at + 2];
    float a3 = a[at + 3];
    float[] b0 = (float[]) rows[0];
    float[] b1 = (float[]) rows[1];
    float[] b2 = (float[]) rows[2];
    float[] b3 = (float[]) rows[3];
    for (int j = 0; j < count; j++) {
      c[j] =
          Math.fma(a3, b3[j], Math.fma(a2, b2[j], Math.fma(a1, b1[j], Math.fma(a0, b0[j], c[j]))));
    }
  }

  @Override
  public void addRow(Object factors, int at, Object row, Object sums, int count) {
    float a = ((float[]) factors)[at];
    float[] b = (float[]) row;
    float[] c = (float[]) sums;
    for (int j = 0; j < count; j++) {
      c[j] = Math.fma(a, b[j], c[j]);
    }
  }

  @Override
  public void addAndClear(Object sums, Object totals, int count) {
    float[] from = (float[]) sums;
    float[] to = (float[]) totals;
    for (int j = 0; j < count; j++) {
      to[j] += from[j];
      from[j] = 0;
    }
  }

  @Override
  public void clear(Object row, int count) {
    Arrays.fill((float[]) row, 0, count, 0);
  }

  @Override
  public void addChains(
      Object rows,
      int start,
      int stride,
      int height,
      Object column,
      int from,
      int depth,
      Object totals,
      int at,
      int pitch,
      boolean isFirst) {
    float[] a = (float[]) rows;
    float[] b = (float[]) column;
    int last = start + (height - 1) * stride;
    int row1 = height > 1 ? start + stride : last;
    int row2 = height > 2 ? start + 2 * stride : last;
    int row3 = height > 3 ? start + 3 * stride : last;
    int row4 = height > 4 ? start + 4 * stride : last;
    int row5 = height > 5 ? start + 5 * stride : last;
    int row6 = height > 6 ? start + 6 * stride : last;
    float c0 = 0;
    float c1 = 0;
    float c2 = 0;
    float c3 = 0;
    float c4 = 0;
    float c5 = 0;
    float c6 = 0;
    float c7 = 0;
    int whole = depth & -4;
    // Four steps share the arithmetic of eight addresses, which JDK 17 repeats in every round.
    for (int p = 0; p < whole; p += 4) {
      float x0 = b[from + p];
      float x1 = b[from + p + 1];
      float x2 = b[from + p + 2];
      float x3 = b[from + p + 3];
      c0 = fourSteps(a, start + p, x0, x1, x2, x3, c0);
      c1 = fourSteps(a, row1 + p, x0, x1, x2, x3, c1);
      c2 = fourSteps(a, row2 + p, x0, x1, x2, x3, c2);
      c3 = fourSteps(a, row3 + p, x0, x1, x2, x3, c3);
      c4 = fourSteps(a, row4 + p, x0, x1, x2, x3, c4);
      c5 = fourSteps(a, row5 + p, x0, x1, x2, x3, c5);
      c6 = fourSteps(a, row6 + p, x0, x1, x2, x3, c6);
      c7 = fourSteps(a, last + p, x0, x1, x2, x3, c7);
    }
    float[] chains = {c0, c1, c2, c3, c4, c5, c6, c7};
    float[] c = (float[]) totals;
    for (int i = 0; i < height; i++) {
      float chain = chains[i];
      for (int p = whole; p < depth; p++) {
        chain = Math.fma(a[start + i * stride + p], b[from + p], chain);
      }
      c[at + i * pitch] = chain + (isFirst ? 0 : c[at + i * pitch]);
    }
  }

  private static float fourSteps(
      float[] a, int at, float x0, float x1, float x2, float x3, float chain) {
    float two = Math.fma(a[at + 1], x1, Math.fma(a[at], x0, chain));
    return Math.fma(a[at + 3], x3, Math.fma(a[at + 2], x2, two));
  }
}

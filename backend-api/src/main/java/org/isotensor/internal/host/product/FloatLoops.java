package org.isotensor.internal.host.product;

import java.util.Arrays;

/** The loops for {@code float}. */
final class FloatLoops implements MatmulLoops {
  @Override
  public void addFourRows(
      Object factors, int at, Object[] rows, int first, Object sums, int count) {
    float[] a = (float[]) factors;
    float[] c = (float[]) sums;
    float a0 = a[at];
    float a1 = a[at + 1];
    float a2 = a[at + 2];
    float a3 = a[at + 3];
    float[] b0 = (float[]) rows[first];
    float[] b1 = (float[]) rows[first + 1];
    float[] b2 = (float[]) rows[first + 2];
    float[] b3 = (float[]) rows[first + 3];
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
    for (int p = 0; p < depth; p++) {
      float x = b[from + p];
      c0 = Math.fma(a[start + p], x, c0);
      c1 = Math.fma(a[row1 + p], x, c1);
      c2 = Math.fma(a[row2 + p], x, c2);
      c3 = Math.fma(a[row3 + p], x, c3);
      c4 = Math.fma(a[row4 + p], x, c4);
      c5 = Math.fma(a[row5 + p], x, c5);
      c6 = Math.fma(a[row6 + p], x, c6);
      c7 = Math.fma(a[last + p], x, c7);
    }
    float[] chains = {c0, c1, c2, c3, c4, c5, c6, c7};
    float[] c = (float[]) totals;
    for (int i = 0; i < height; i++) {
      c[at + i * pitch] = chains[i] + (isFirst ? 0 : c[at + i * pitch]);
    }
  }
}

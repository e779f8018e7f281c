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
    // Rows past the height repeat the last, and their results are dropped.
    int last = (height - 1) * stride;
    int row1 = height > 1 ? stride : last;
    int row2 = height > 2 ? 2 * stride : last;
    int row3 = height > 3 ? 3 * stride : last;
    int row4 = height > 4 ? 4 * stride : last;
    int row5 = height > 5 ? 5 * stride : last;
    int row6 = height > 6 ? 6 * stride : last;
    int toColumn = from - start;
    float c0 = 0;
    float c1 = 0;
    float c2 = 0;
    float c3 = 0;
    float c4 = 0;
    float c5 = 0;
    float c6 = 0;
    float c7 = 0;
    // With one index for all rows, JDK 17 keeps their addresses in registers.
    for (int i = start; i < start + depth; i++) {
      float x = b[i + toColumn];
      c0 = Math.fma(a[i], x, c0);
      c1 = Math.fma(a[i + row1], x, c1);
      c2 = Math.fma(a[i + row2], x, c2);
      c3 = Math.fma(a[i + row3], x, c3);
      c4 = Math.fma(a[i + row4], x, c4);
      c5 = Math.fma(a[i + row5], x, c5);
      c6 = Math.fma(a[i + row6], x, c6);
      c7 = Math.fma(a[i + last], x, c7);
    }
    float[] chains = {c0, c1, c2, c3, c4, c5, c6, c7};
    float[] c = (float[]) totals;
    for (int i = 0; i < height; i++) {
      c[at + i * pitch] = chains[i] + (isFirst ? 0 : c[at + i * pitch]);
    }
  }
}

package org.isotensor.internal.host.product;

import java.util.Arrays;

/** The loops for {@code long}. */
final class LongLoops implements MatmulLoops {
  @Override
  public void addFourRows(Object factors, int at, Object[] rows, Object sums, int count) {
    long[] a = (long[]) factors;
    long[] c = (long[]) sums;
    long a0 = a[at];
    long a1 = a[at + 1];
    long a2 = a[at + 2];
    long a3 = a[at + 3];
    long[] b0 = (long[]) rows[0];
    long[] b1 = (long[]) rows[1];
    long[] b2 = (long[]) rows[2];
    long[] b3 = (long[]) rows[3];
    for (int j = 0; j < count; j++) {
      c[j] = c[j] + a0 * b0[j] + a1 * b1[j] + a2 * b2[j] + a3 * b3[j];
    }
  }

  @Override
  public void addRow(Object factors, int at, Object row, Object sums, int count) {
    long a = ((long[]) factors)[at];
    long[] b = (long[]) row;
    long[] c = (long[]) sums;
    for (int j = 0; j < count; j++) {
      c[j] = c[j] + a * b[j];
    }
  }

  @Override
  public void addAndClear(Object sums, Object totals, int count) {
    long[] from = (long[]) sums;
    long[] to = (long[]) totals;
    for (int j = 0; j < count; j++) {
      to[j] += from[j];
      from[j] = 0;
    }
  }

  @Override
  public void clear(Object row, int count) {
    Arrays.fill((long[]) row, 0, count, 0);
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
    long[] a = (long[]) rows;
    long[] b = (long[]) column;
    int last = start + (height - 1) * stride;
    int row1 = height > 1 ? start + stride : last;
    int row2 = height > 2 ? start + 2 * stride : last;
    int row3 = height > 3 ? start + 3 * stride : last;
    int row4 = height > 4 ? start + 4 * stride : last;
    int row5 = height > 5 ? start + 5 * stride : last;
    int row6 = height > 6 ? start + 6 * stride : last;
    long c0 = 0;
    long c1 = 0;
    long c2 = 0;
    long c3 = 0;
    long c4 = 0;
    long c5 = 0;
    long c6 = 0;
    long c7 = 0;
    for (int p = 0; p < depth; p++) {
      long x = b[from + p];
      c0 = c0 + a[start + p] * x;
      c1 = c1 + a[row1 + p] * x;
      c2 = c2 + a[row2 + p] * x;
      c3 = c3 + a[row3 + p] * x;
      c4 = c4 + a[row4 + p] * x;
      c5 = c5 + a[row5 + p] * x;
      c6 = c6 + a[row6 + p] * x;
      c7 = c7 + a[last + p] * x;
    }
    long[] chains = {c0, c1, c2, c3, c4, c5, c6, c7};
    long[] c = (long[]) totals;
    for (int i = 0; i < height; i++) {
      c[at + i * pitch] = chains[i] + (isFirst ? 0 : c[at + i * pitch]);
    }
  }
}

package org.isotensor.internal.host.product;

import java.util.Arrays;

/** The loops for {@code double}. */
final class DoubleLoops implements MatmulLoops {
  @Override
  public void addFourRows(Object factors, int at, Object[] rows, Object sums, int count) {
    double[] a = (double[]) factors;
    double[] c = (double[]) sums;
    double a0 = a[at];
    double a1 = a[at + 1];
    double a2 = a[at + 2];
    double a3 = a[at + 3];
    double[] b0 = (double[]) rows[0];
    double[] b1 = (double[]) rows[1];
    double[] b2 = (double[]) rows[2];
    double[] b3 = (double[]) rows[3];
    for (int j = 0; j < count; j++) {
      c[j] =
          Math.fma(a3, b3[j], Math.fma(a2, b2[j], Math.fma(a1, b1[j], Math.fma(a0, b0[j], c[j]))));
    }
  }

  @Override
  public void addRow(Object factors, int at, Object row, Object sums, int count) {
    double a = ((double[]) factors)[at];
    double[] b = (double[]) row;
    double[] c = (double[]) sums;
    for (int j = 0; j < count; j++) {
      c[j] = Math.fma(a, b[j], c[j]);
    }
  }

  @Override
  public void addAndClear(Object sums, Object totals, int count) {
    double[] from = (double[]) sums;
    double[] to = (double[]) totals;
    for (int j = 0; j < count; j++) {
      to[j] += from[j];
      from[j] = 0;
    }
  }

  @Override
  public void clear(Object row, int count) {
    Arrays.fill((double[]) row, 0, count, 0);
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
    double[] a = (double[]) rows;
    double[] b = (double[]) column;
    // Rows past the height repeat the last, and their results are dropped.
    int last = (height - 1) * stride;
    int row1 = height > 1 ? stride : last;
    int row2 = height > 2 ? 2 * stride : last;
    int row3 = height > 3 ? 3 * stride : last;
    int row4 = height > 4 ? 4 * stride : last;
    int row5 = height > 5 ? 5 * stride : last;
    int row6 = height > 6 ? 6 * stride : last;
    int toColumn = from - start;
    double c0 = 0;
    double c1 = 0;
    double c2 = 0;
    double c3 = 0;
    double c4 = 0;
    double c5 = 0;
    double c6 = 0;
    double c7 = 0;
    // With one index for all rows, JDK 17 keeps their addresses in registers.
    for (int i = start; i < start + depth; i++) {
      double x = b[i + toColumn];
      c0 = Math.fma(a[i], x, c0);
      c1 = Math.fma(a[i + row1], x, c1);
      c2 = Math.fma(a[i + row2], x, c2);
      c3 = Math.fma(a[i + row3], x, c3);
      c4 = Math.fma(a[i + row4], x, c4);
      c5 = Math.fma(a[i + row5], x, c5);
      c6 = Math.fma(a[i + row6], x, c6);
      c7 = Math.fma(a[i + last], x, c7);
    }
    double[] chains = {c0, c1, c2, c3, c4, c5, c6, c7};
    double[] c = (double[]) totals;
    for (int i = 0; i < height; i++) {
      c[at + i * pitch] = chains[i] + (isFirst ? 0 : c[at + i * pitch]);
    }
  }
}

package org.isotensor.internal.host.product;

import org.isotensor.DType;

/** The inner loops of a matrix product. Both add an element's terms in order, and so agree. */
interface MatmulLoops {
  static MatmulLoops of(DType dtype) {
    return switch (dtype) {
      case FLOAT32 -> new Floats();
      case FLOAT64 -> new Doubles();
      default -> new Longs();
    };
  }

  /**
   * Adds four rows, each times its factor, to {@code sums}. JDK 17 does not vectorise a larger
   * loop, nor one whose rows are parts of one array.
   */
  void addFourRows(Object factors, int at, Object[] rows, int first, Object sums, int count);

  /**
   * Computes up to two by two elements of a product.
   *
   * @param row the first row, counted through the whole batch
   * @param down 1, or 0 if there is no second row
   * @param column the offset in the right operand at which the first column starts
   * @param across 1, or 0 if there is no second column
   */
  void twoByTwo(Matmul product, int row, int down, int column, int across);

  /** The loops for {@code float}. */
  final class Floats implements MatmulLoops {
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
        c[j] = c[j] + a0 * b0[j] + a1 * b1[j] + a2 * b2[j] + a3 * b3[j];
      }
    }

    @Override
    public void twoByTwo(Matmul product, int row, int down, int column, int across) {
      float[] a = (float[]) product.a();
      float[] b = (float[]) product.b();
      float[] c = (float[]) product.c();
      int k = product.k();
      int n = product.n();
      float c00 = 0;
      float c01 = 0;
      float c10 = 0;
      float c11 = 0;
      for (int i = row * k, j = column; i < (row + 1) * k; i++, j += n) {
        c00 += a[i] * b[j];
        c01 += a[i] * b[j + across];
        c10 += a[i + down * k] * b[j];
        c11 += a[i + down * k] * b[j + across];
      }
      int at = row * n + column % n;
      c[at] = c00;
      c[at + across] = c01;
      c[at + down * n] = c10;
      c[at + down * n + across] = c11;
    }
  }

  /** The loops for {@code double}. */
  final class Doubles implements MatmulLoops {
    @Override
    public void addFourRows(
        Object factors, int at, Object[] rows, int first, Object sums, int count) {
      double[] a = (double[]) factors;
      double[] c = (double[]) sums;
      double a0 = a[at];
      double a1 = a[at + 1];
      double a2 = a[at + 2];
      double a3 = a[at + 3];
      double[] b0 = (double[]) rows[first];
      double[] b1 = (double[]) rows[first + 1];
      double[] b2 = (double[]) rows[first + 2];
      double[] b3 = (double[]) rows[first + 3];
      for (int j = 0; j < count; j++) {
        c[j] = c[j] + a0 * b0[j] + a1 * b1[j] + a2 * b2[j] + a3 * b3[j];
      }
    }

    @Override
    public void twoByTwo(Matmul product, int row, int down, int column, int across) {
      double[] a = (double[]) product.a();
      double[] b = (double[]) product.b();
      double[] c = (double[]) product.c();
      int k = product.k();
      int n = product.n();
      double c00 = 0;
      double c01 = 0;
      double c10 = 0;
      double c11 = 0;
      for (int i = row * k, j = column; i < (row + 1) * k; i++, j += n) {
        c00 += a[i] * b[j];
        c01 += a[i] * b[j + across];
        c10 += a[i + down * k] * b[j];
        c11 += a[i + down * k] * b[j + across];
      }
      int at = row * n + column % n;
      c[at] = c00;
      c[at + across] = c01;
      c[at + down * n] = c10;
      c[at + down * n + across] = c11;
    }
  }

  /** The loops for {@code long}. */
  final class Longs implements MatmulLoops {
    @Override
    public void addFourRows(
        Object factors, int at, Object[] rows, int first, Object sums, int count) {
      long[] a = (long[]) factors;
      long[] c = (long[]) sums;
      long a0 = a[at];
      long a1 = a[at + 1];
      long a2 = a[at + 2];
      long a3 = a[at + 3];
      long[] b0 = (long[]) rows[first];
      long[] b1 = (long[]) rows[first + 1];
      long[] b2 = (long[]) rows[first + 2];
      long[] b3 = (long[]) rows[first + 3];
      for (int j = 0; j < count; j++) {
        c[j] = c[j] + a0 * b0[j] + a1 * b1[j] + a2 * b2[j] + a3 * b3[j];
      }
    }

    @Override
    public void twoByTwo(Matmul product, int row, int down, int column, int across) {
      long[] a = (long[]) product.a();
      long[] b = (long[]) product.b();
      long[] c = (long[]) product.c();
      int k = product.k();
      int n = product.n();
      long c00 = 0;
      long c01 = 0;
      long c10 = 0;
      long c11 = 0;
      for (int i = row * k, j = column; i < (row + 1) * k; i++, j += n) {
        c00 += a[i] * b[j];
        c01 += a[i] * b[j + across];
        c10 += a[i + down * k] * b[j];
        c11 += a[i + down * k] * b[j + across];
      }
      int at = row * n + column % n;
      c[at] = c00;
      c[at + across] = c01;
      c[at + down * n] = c10;
      c[at + down * n + across] = c11;
    }
  }
}

package org.isotensor.internal.host.normalization;

import java.util.Arrays;
import org.isotensor.DType;
import org.isotensor.internal.host.reduction.WideRows;

/** The {@link Loops} of doubles. */
final class DoubleLoops implements Loops {
  private final WideRows rows;

  DoubleLoops(int width) {
    this.rows = new WideRows(width);
  }

  @Override
  public DType dtype() {
    return DType.FLOAT64;
  }

  @Override
  public double round(double value) {
    return value;
  }

  @Override
  public void fill(Object x, int from, int to, double value) {
    Arrays.fill((double[]) x, from, to, value);
  }

  @Override
  public double sum(Object x, int from, int count) {
    return rows.sum((double[]) x, from, count);
  }

  @Override
  public void accumulate(Object a, Object b, Object sums, Object products, int count) {
    accumulate((double[]) a, (double[]) b, (double[]) sums, (double[]) products, count);
  }

  private static void accumulate(
      double[] a, double[] b, double[] sums, double[] products, int count) {
    for (int i = 0; i < count; i++) {
      double term = a[i];
      products[i] = Math.fma(term, b[i], products[i]);
      sums[i] += term;
    }
  }

  @Override
  public void standardize(Object x, Object shifts, Object factors, int count) {
    standardize((double[]) x, (double[]) shifts, (double[]) factors, count);
  }

  private static void standardize(double[] x, double[] shifts, double[] factors, int count) {
    for (int i = 0; i < count; i++) {
      x[i] = (x[i] - shifts[i]) * factors[i];
    }
  }

  @Override
  public void normalize(
      Object x, Object shifts, Object factors, Object scales, Object biases, int count) {
    normalize(
        (double[]) x,
        (double[]) shifts,
        (double[]) factors,
        (double[]) scales,
        (double[]) biases,
        count);
  }

  private static void normalize(
      double[] x, double[] shifts, double[] factors, double[] scales, double[] biases, int count) {
    for (int i = 0; i < count; i++) {
      x[i] = Math.fma((x[i] - shifts[i]) * factors[i], scales[i], biases[i]);
    }
  }

  @Override
  public void project(Object g, Object z, Object slopes, Object levels, Object factors, int count) {
    project(
        (double[]) g,
        (double[]) z,
        (double[]) slopes,
        (double[]) levels,
        (double[]) factors,
        count);
  }

  private static void project(
      double[] g, double[] z, double[] slopes, double[] levels, double[] factors, int count) {
    for (int i = 0; i < count; i++) {
      g[i] = (g[i] - Math.fma(z[i], slopes[i], levels[i])) * factors[i];
    }
  }
}

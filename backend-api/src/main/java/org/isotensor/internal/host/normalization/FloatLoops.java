package org.isotensor.internal.host.normalization;

import java.util.Arrays;
import org.isotensor.DType;
import org.isotensor.internal.host.reduction.RowSum;

/** The {@link Loops} of floats. */
final class FloatLoops implements Loops {
  private final RowSum rows;

  FloatLoops(int width) {
    this.rows = new RowSum(width);
  }

  @Override
  public DType dtype() {
    return DType.FLOAT32;
  }

  @Override
  public double round(double value) {
    return (float) value;
  }

  @Override
  public void fill(Object x, int from, int to, double value) {
    Arrays.fill((float[]) x, from, to, (float) value);
  }

  @Override
  public double sum(Object x, int from, int count) {
    // The totals of a layer norm's channels have one column each.
    return count == 1 ? ((float[]) x)[from] : rows.of((float[]) x, from, count);
  }

  @Override
  public void accumulate(Object a, Object b, Object sums, Object products, int count) {
    accumulate((float[]) a, (float[]) b, (float[]) sums, (float[]) products, count);
  }

  private static void accumulate(float[] a, float[] b, float[] sums, float[] products, int count) {
    for (int i = 0; i < count; i++) {
      float term = a[i];
      products[i] = Math.fma(term, b[i], products[i]);
      sums[i] += term;
    }
  }

  @Override
  public void standardize(Object x, Object shifts, Object factors, int count) {
    standardize((float[]) x, (float[]) shifts, (float[]) factors, count);
  }

  private static void standardize(float[] x, float[] shifts, float[] factors, int count) {
    for (int i = 0; i < count; i++) {
      x[i] = (x[i] - shifts[i]) * factors[i];
    }
  }

  @Override
  public void normalize(
      Object x, Object shifts, Object factors, Object scales, Object biases, int count) {
    normalize(
        (float[]) x,
        (float[]) shifts,
        (float[]) factors,
        (float[]) scales,
        (float[]) biases,
        count);
  }

  private static void normalize(
      float[] x, float[] shifts, float[] factors, float[] scales, float[] biases, int count) {
    for (int i = 0; i < count; i++) {
      x[i] = Math.fma((x[i] - shifts[i]) * factors[i], scales[i], biases[i]);
    }
  }

  @Override
  public void project(Object g, Object z, Object slopes, Object levels, Object factors, int count) {
    project((float[]) g, (float[]) z, (float[]) slopes, (float[]) levels, (float[]) factors, count);
  }

  private static void project(
      float[] g, float[] z, float[] slopes, float[] levels, float[] factors, int count) {
    for (int i = 0; i < count; i++) {
      g[i] = (g[i] - Math.fma(z[i], slopes[i], levels[i])) * factors[i];
    }
  }
}

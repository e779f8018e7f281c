package org.isotensor.tck.internal.compute.reference;

import java.util.Arrays;
import java.util.function.DoubleFunction;
import org.isotensor.DType;

/** Softmax and the other compound functions of networks, with the bounds that the spec derives. */
public final class Normalization {
  private static final double SMALLEST_SQUARED_NORM = 1e-12;

  private Normalization() {}

  public static Expected softmax(Dense x, int axis) {
    double u = Rounding.unit(x.dtype());
    double s = Rounding.sumTolerance(x.dtype(), x.dim(axis));
    double logN = Math.log(x.dim(axis));
    return new Lanes(x, axis)
        .estimate(
            lane -> {
              double[] shifted = belowMaximum(lane);
              double sum = sumOfExponentials(shifted);
              return each(
                  shifted,
                  d -> {
                    double y = StrictMath.exp(d) / sum;
                    return new Estimate(y, y == 0 ? 0 : y * (s + (34 + logN - d) * u));
                  });
            });
  }

  public static Expected logSoftmax(Dense x, int axis) {
    double u = Rounding.unit(x.dtype());
    double absolute =
        Rounding.sumTolerance(x.dtype(), x.dim(axis)) + (16 + 17 * Math.log(x.dim(axis))) * u;
    return new Lanes(x, axis)
        .estimate(
            lane -> {
              double[] shifted = belowMaximum(lane);
              double log = StrictMath.log(sumOfExponentials(shifted));
              return each(shifted, d -> new Estimate(d - log, absolute + 2 * u * (log - d)));
            });
  }

  private static double[] belowMaximum(double[] lane) {
    double max = Arrays.stream(lane).max().orElse(0);
    return Arrays.stream(lane).map(v -> v - max).toArray();
  }

  private static double sumOfExponentials(double[] lane) {
    return Total.of(Arrays.stream(lane).map(StrictMath::exp).toArray()).value();
  }

  public static Expected l2Normalize(Dense x, int axis) {
    double relative = rootTolerance(x.dtype(), x.dim(axis));
    return new Lanes(x, axis)
        .estimate(
            lane -> {
              double norm = Math.sqrt(Math.max(sumOfSquares(lane), SMALLEST_SQUARED_NORM));
              return each(lane, v -> new Estimate(v / norm, relative * Math.abs(v / norm)));
            });
  }

  public static Expected layerNorm(Dense x, int axis, double epsilon) {
    double tolerance = tolerance(x.dtype(), x.dim(axis));
    return new Lanes(x, axis)
        .estimate(
            lane ->
                each(
                    Standardized.of(lane, epsilon, /* isCentred= */ true).values(),
                    z -> new Estimate(z, tolerance * (1 + Math.abs(z)))));
  }

  public static Expected layerNorm(Dense x, Dense scale, Dense bias, double epsilon) {
    Expected plain = layerNorm(x, -1, epsilon);
    Dense scales = Movement.broadcastTo(scale, x.dims());
    Dense biases = Movement.broadcastTo(bias, x.dims());
    return Expected.within(
        x.dtype(),
        x.dims(),
        i ->
            affine(
                x.dtype(), plain.values().real(i), plain.bound(i), scales.real(i), biases.real(i)));
  }

  /** Returns the error of one of n normalized values, relative to 1 plus its magnitude. */
  static double tolerance(DType dtype, long n) {
    return Rounding.sumTolerance(dtype, n) + 8 * Rounding.unit(dtype);
  }

  /** Returns t(n), the error of a gradient relative to the magnitudes of its terms. */
  static double gradientTolerance(DType dtype, long n) {
    return 10 * tolerance(dtype, n);
  }

  /** Scales and shifts a value that has a bound. */
  static Estimate affine(DType dtype, double value, double bound, double scale, double bias) {
    double rounding = 2 * Rounding.unit(dtype) * (Math.abs(value * scale) + Math.abs(bias));
    return new Estimate(value * scale + bias, bound * Math.abs(scale) + rounding);
  }

  /** The relative error of dividing by the root of a sum of n squares. */
  private static double rootTolerance(DType dtype, int n) {
    return Rounding.sumTolerance(dtype, n) / 2 + 8 * Rounding.unit(dtype);
  }

  private static double sumOfSquares(double[] lane) {
    Total total = new Total();
    for (double v : lane) {
      total.addProduct(v, v);
    }
    return total.value();
  }

  private static Estimate[] each(double[] lane, DoubleFunction<Estimate> function) {
    return Arrays.stream(lane).mapToObj(function).toArray(Estimate[]::new);
  }
}

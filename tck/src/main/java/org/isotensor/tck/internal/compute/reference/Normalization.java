package org.isotensor.tck.internal.compute.reference;

import java.util.Arrays;
import java.util.function.DoubleFunction;
import org.apache.commons.numbers.gamma.Erfc;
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

  public static Expected gelu(Dense x) {
    double u = Rounding.unit(x.dtype());
    return Expected.within(
        x.dtype(),
        x.dims(),
        i -> {
          double v = x.real(i);
          return new Estimate(v * (Erfc.value(-v / Math.sqrt(2)) / 2), 12 * u * Math.abs(v));
        });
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
    int n = x.dim(axis);
    double tolerance = Rounding.sumTolerance(x.dtype(), n) + 8 * Rounding.unit(x.dtype());
    return new Lanes(x, axis)
        .estimate(
            lane -> {
              // In units of the largest magnitude, so that no square is out of range.
              int exponent = Math.getExponent(Arrays.stream(lane).map(Math::abs).max().orElse(1));
              double[] scaled = Arrays.stream(lane).map(v -> Math.scalb(v, -exponent)).toArray();
              double[] centred = lessTheirMean(lessTheirMean(scaled));
              double sigma =
                  StrictMath.hypot(
                      Math.sqrt(sumOfSquares(centred) / n),
                      Math.scalb(Math.sqrt(epsilon), -exponent));
              return each(
                  centred, c -> new Estimate(c / sigma, tolerance * (1 + Math.abs(c / sigma))));
            });
  }

  /** Leaves the rounding error of the mean in every element, which a second call takes out. */
  private static double[] lessTheirMean(double[] lane) {
    double mean = Total.of(lane).value() / lane.length;
    return Arrays.stream(lane).map(v -> v - mean).toArray();
  }

  public static Expected layerNorm(Dense x, Dense scale, Dense bias, double epsilon) {
    Expected plain = layerNorm(x, -1, epsilon);
    Dense scales = Movement.broadcastTo(scale, x.dims());
    Dense biases = Movement.broadcastTo(bias, x.dims());
    double u = Rounding.unit(x.dtype());
    return Expected.within(
        x.dtype(),
        x.dims(),
        i -> {
          double scaled = plain.values().real(i) * scales.real(i);
          double rounding = 2 * u * (Math.abs(scaled) + Math.abs(biases.real(i)));
          return new Estimate(
              scaled + biases.real(i), plain.bound(i) * Math.abs(scales.real(i)) + rounding);
        });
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

package org.isotensor.tck.internal.compute.reference;

import java.util.Arrays;
import java.util.function.Function;
import java.util.function.LongPredicate;
import org.isotensor.DType;

/** Dispersions, norms, the smooth maximum, and counts. */
public final class Statistics {
  private Statistics() {}

  /** Returns a result with the bound w(n), that of work in float64 which is rounded once. */
  static Estimate roundedOnce(DType dtype, int terms, double value) {
    double relative = Rounding.unit(dtype) + (terms + 48.0) * Rounding.unit(DType.FLOAT64);
    return new Estimate(value, relative * Math.abs(value));
  }

  public static Expected variance(Dense x, double correction, int... axes) {
    return each(
        x,
        axes,
        lane -> {
          double std = std(lane, correction);
          return roundedOnce(x.dtype(), lane.length, std * std);
        });
  }

  public static Expected std(Dense x, double correction, int... axes) {
    return each(x, axes, lane -> roundedOnce(x.dtype(), lane.length, std(lane, correction)));
  }

  private static double std(double[] lane, double correction) {
    if (lane.length <= correction) {
      return Double.NaN;
    }
    int exponent = Math.getExponent(largest(lane));
    double[] scaled = Arrays.stream(lane).map(x -> Math.scalb(x, -exponent)).toArray();
    Total squares = new Total();
    // The second centring takes off what rounding left of the mean.
    Arrays.stream(centred(centred(scaled))).forEach(d -> squares.addProduct(d, d));
    return Math.scalb(Math.sqrt(squares.value() / (lane.length - correction)), exponent);
  }

  private static double[] centred(double[] lane) {
    double mean = Total.of(lane).value() / lane.length;
    return Arrays.stream(lane).map(x -> x - mean).toArray();
  }

  public static Expected norm(Dense x, double order, int... axes) {
    return each(x, axes, lane -> norm(x.dtype(), lane, order));
  }

  private static Estimate norm(DType dtype, double[] lane, double order) {
    double largest = largest(lane);
    if (largest == 0 || !Double.isFinite(largest) || Double.isInfinite(order)) {
      return new Estimate(largest, 0);
    }
    Total powers = new Total();
    Arrays.stream(lane).forEach(x -> powers.add(StrictMath.pow(Math.abs(x) / largest, order)));
    double norm = largest * StrictMath.pow(powers.value(), 1 / order);
    return order == 1
        ? Total.of(Arrays.stream(lane).map(Math::abs).toArray())
            .within(Rounding.sumTolerance(dtype, lane.length))
        : roundedOnce(dtype, lane.length, norm);
  }

  private static double largest(double[] lane) {
    return Arrays.stream(lane).map(Math::abs).max().orElse(0);
  }

  public static Expected logSumExp(Dense x, int... axes) {
    return each(x, axes, lane -> logSumExp(x.dtype(), lane));
  }

  private static Estimate logSumExp(DType dtype, double[] lane) {
    double max = Arrays.stream(lane).max().orElse(Double.NEGATIVE_INFINITY);
    if (!Double.isFinite(max)) {
      return new Estimate(max, 0);
    }
    double sum = Total.of(Arrays.stream(lane).map(x -> StrictMath.exp(x - max)).toArray()).value();
    double y = max + StrictMath.log(sum);
    double roundings = 17 * StrictMath.log(lane.length) + 16;
    double unit = Rounding.unit(dtype);
    return new Estimate(
        y, roundings * unit + Rounding.sumTolerance(dtype, lane.length) + 2 * unit * Math.abs(y));
  }

  private static Expected each(Dense x, int[] axes, Function<double[], Estimate> statistic) {
    Lanes lanes = new Lanes(x, axes);
    return Expected.within(
        x.dtype(), lanes.reducedDims(), i -> statistic.apply(Lanes.reals(lanes.lane(i))));
  }

  public static Expected countNonzero(Dense x, int... axes) {
    return Reductions.sum(x.cast(DType.BOOL), axes);
  }

  public static Expected any(Dense x, int... axes) {
    return whether(countNonzero(x, axes), count -> count > 0);
  }

  public static Expected all(Dense x, int... axes) {
    int length = Dims.size(Arrays.stream(axes).map(x::dim).toArray());
    return whether(countNonzero(x, axes), count -> count == length);
  }

  private static Expected whether(Expected counts, LongPredicate test) {
    Dense values = counts.values();
    return Expected.exact(Dense.ofBooleans(values.dims(), i -> test.test(values.cell(i))));
  }
}

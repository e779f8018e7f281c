package org.isotensor.tck.internal.compute.reference;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.isotensor.DType;

/**
 * One call of a normalization, with its results and gradients. The operands are x, and then the
 * vectors that there are of a scale and a bias.
 */
public final class Norms {
  private final DType dtype;
  private final Dense x;
  private final List<Dense> affine;
  private final boolean isCentred;
  private final int channels;
  private final int plane;

  // The elements are seen as [entries, sets, length].
  private final int length;
  private final Standardized[] sets;
  private final int size;

  private Norms(
      List<Dense> operands, int axis, int count, int entries, double epsilon, boolean isCentred) {
    this.x = operands.get(0);
    this.dtype = x.dtype();
    this.affine = operands.subList(1, operands.size());
    this.isCentred = isCentred;
    this.channels = x.dim(axis);
    this.plane = Dims.size(Dims.splice(x.dims(), 0, x.axis(axis) + 1));
    this.size = count == 0 ? 0 : x.size() / count;
    this.length = entries == 0 ? 0 : size / entries;
    this.sets = new Standardized[count];
    for (int set = 0; set < count; set++) {
      double[] values = new double[size];
      for (int i = 0; i < size; i++) {
        values[i] = x.real((i / length * count + set) * length + i % length);
      }
      sets[set] = Standardized.of(values, epsilon, isCentred);
    }
  }

  public static Norms layer(List<Dense> operands, double epsilon) {
    return new Norms(operands, -1, rows(operands), 1, epsilon, /* isCentred= */ true);
  }

  public static Norms rms(List<Dense> operands, double epsilon) {
    return new Norms(operands, -1, rows(operands), 1, epsilon, /* isCentred= */ false);
  }

  public static Norms group(List<Dense> operands, int groups, double epsilon) {
    int count = operands.get(0).dim(0) * groups;
    return new Norms(operands, 1, count, 1, epsilon, /* isCentred= */ true);
  }

  public static Norms batch(List<Dense> operands, double epsilon) {
    Dense x = operands.get(0);
    return new Norms(operands, 1, x.dim(1), x.dim(0), epsilon, /* isCentred= */ true);
  }

  /** Returns batch norm by the mean and the variance that follow the scale and the bias. */
  public static Expected given(List<Dense> operands, double epsilon) {
    Dense x = operands.get(0);
    int plane = Dims.size(Dims.splice(x.dims(), 0, 2));
    return Expected.within(
        x.dtype(),
        x.dims(),
        i -> {
          int c = i / plane % x.dim(1);
          double z =
              (x.real(i) - operands.get(3).real(c)) / Math.sqrt(operands.get(4).real(c) + epsilon);
          double bound = 10 * Rounding.unit(x.dtype()) * Math.abs(z);
          return Normalization.affine(
              x.dtype(), z, bound, operands.get(1).real(c), operands.get(2).real(c));
        });
  }

  private static int rows(List<Dense> operands) {
    Dense x = operands.get(0);
    return Dims.size(Dims.splice(x.dims(), x.rank() - 1, 1));
  }

  public Expected output() {
    double tolerance = Normalization.tolerance(dtype, size);
    return Expected.within(
        dtype,
        x.dims(),
        i -> {
          double bias = affine.size() < 2 ? 0 : affine.get(1).real(channel(i));
          return Normalization.affine(dtype, z(i), tolerance * reach(i), scale(i), bias);
        });
  }

  public Expected means() {
    double tolerance = Normalization.tolerance(dtype, size);
    double u = Rounding.unit(dtype);
    return ofSets(
        s -> new Estimate(s.mean(), tolerance * s.deviation() + 4 * u * Math.abs(s.mean())));
  }

  public Expected variances() {
    double tolerance = 2 * Normalization.tolerance(dtype, size);
    return ofSets(s -> new Estimate(s.variance(), tolerance * s.deviation() * s.deviation()));
  }

  /** Returns the gradient for x (0), the scale (1) or the bias (2). */
  public Expected gradient(int operand, Dense upstream) {
    return (operand == 0 ? forElements(upstream) : forChannels(upstream, operand == 1))
        .orAnyNonFinite();
  }

  private Expected forElements(Dense upstream) {
    Total[] levels = totals(sets.length);
    Total[] slopes = totals(sets.length);
    double[] magnitudes = new double[sets.length];
    for (int i = 0; i < x.size(); i++) {
      double g = upstream.real(i) * scale(i);
      levels[set(i)].add(isCentred ? g : 0);
      slopes[set(i)].addProduct(g, z(i));
      magnitudes[set(i)] += Math.abs(g) * reach(i);
    }
    double tolerance = Normalization.gradientTolerance(dtype, size);
    return Expected.within(
        dtype,
        x.dims(),
        i -> {
          int set = set(i);
          double g = upstream.real(i) * scale(i);
          double projection = (levels[set].value() + z(i) * slopes[set].value()) / size;
          double magnitude = Math.abs(g) + reach(i) * magnitudes[set] / size;
          double sigma = sets[set].deviation();
          return new Estimate((g - projection) / sigma, tolerance * magnitude / sigma);
        });
  }

  private Expected forChannels(Dense upstream, boolean isScale) {
    Total[] sums = totals(channels);
    double[] magnitudes = new double[channels];
    for (int i = 0; i < x.size(); i++) {
      sums[channel(i)].addProduct(upstream.real(i), isScale ? z(i) : 1);
      magnitudes[channel(i)] += Math.abs(upstream.real(i)) * (isScale ? reach(i) : 1);
    }
    return Expected.within(
        dtype,
        Dims.of(channels),
        c -> {
          double tolerance = Normalization.gradientTolerance(dtype, (long) size + sums[c].terms());
          return new Estimate(sums[c].value(), tolerance * magnitudes[c]);
        });
  }

  private Expected ofSets(Function<Standardized, Estimate> statistic) {
    return Expected.within(dtype, Dims.of(sets.length), set -> statistic.apply(sets[set]));
  }

  private int set(int element) {
    return element / length % sets.length;
  }

  private int channel(int element) {
    return element / plane % channels;
  }

  private double z(int element) {
    return sets[set(element)].values()[element / length / sets.length * length + element % length];
  }

  /** The error of a normalized value is in proportion to this. */
  private double reach(int element) {
    return 1 + Math.abs(z(element));
  }

  private double scale(int element) {
    return affine.isEmpty() ? 1 : affine.get(0).real(channel(element));
  }

  static Total[] totals(int count) {
    Total[] totals = new Total[count];
    Arrays.setAll(totals, i -> new Total());
    return totals;
  }
}

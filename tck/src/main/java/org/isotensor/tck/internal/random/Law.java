package org.isotensor.tck.internal.random;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.apache.commons.statistics.distribution.TruncatedNormalDistribution;
import org.apache.commons.statistics.distribution.UniformContinuousDistribution;
import org.apache.commons.statistics.distribution.UniformDiscreteDistribution;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.random.Distribution;
import org.isotensor.random.Seed;
import org.isotensor.tck.internal.Elements;

/**
 * A distribution whose statistics the kit takes, with its theory and its histogram's bins.
 *
 * @param cdf the theoretical distribution function; no edge of a bin has a mass of its own
 * @param dtypes those it can be drawn in, the usual one first
 */
public record Law(
    String name,
    Distribution distribution,
    DoubleUnaryOperator cdf,
    double from,
    double to,
    int bins,
    List<DType> dtypes) {
  static final Shape SHAPE = Shape.of(1000, 1000);
  static final Seed SEED = Seed.of(2026, 7);

  private static final List<DType> FLOATS = List.of(DType.FLOAT32, DType.FLOAT64);

  static final Law UNIFORM =
      new Law(
          "uniform(-3, 7)",
          Distribution.uniform(-3, 7),
          UniformContinuousDistribution.of(-3, 7)::cumulativeProbability,
          -3,
          7,
          50,
          FLOATS);
  static final Law NORMAL =
      new Law(
          "normal(1.5, 0.25)",
          Distribution.normal(1.5, 0.25),
          NormalDistribution.of(1.5, 0.25)::cumulativeProbability,
          0.5,
          2.5,
          50,
          FLOATS);
  static final Law TRUNCATED_NORMAL =
      new Law(
          "truncatedNormal(1.5, 0.25)",
          Distribution.truncatedNormal(1.5, 0.25),
          TruncatedNormalDistribution.of(1.5, 0.25, 1, 2)::cumulativeProbability,
          1,
          2,
          50,
          FLOATS);
  static final Law BERNOULLI =
      new Law(
          "bernoulli(0.9)",
          Distribution.bernoulli(0.9),
          x -> x < 0 ? 0 : x < 1 ? 0.1 : 1,
          -0.5,
          1.5,
          2,
          FLOATS);
  static final Law INTEGERS =
      new Law(
          "integers(-5, 20)",
          Distribution.integers(-5, 20),
          x -> UniformDiscreteDistribution.of(-5, 19).cumulativeProbability((int) Math.floor(x)),
          -5.5,
          19.5,
          25,
          List.of(DType.INT32, DType.INT64));

  /** Returns one law for each kind of distribution. */
  public static List<Law> all() {
    return List.of(UNIFORM, NORMAL, TRUNCATED_NORMAL, BERNOULLI, INTEGERS);
  }

  /** Returns the first of this law's dtypes that an engine holds. */
  public Optional<DType> dtypeAmong(Set<DType> held) {
    return dtypes.stream().filter(held::contains).findFirst();
  }

  /** Draws 10^6 values and reads them back. */
  public double[] draw(Backend backend, DType dtype) {
    try (Tensor sample = backend.random(distribution, SHAPE, dtype, SEED)) {
      return Elements.of(sample).toDoubles();
    }
  }

  /** Returns a bin's lower edge. */
  public double edge(int bin) {
    return from + (to - from) * bin / bins;
  }

  /** Returns the probability of a bin; the outer ones reach to infinity. */
  public double probability(int bin) {
    double below = bin == 0 ? 0 : cdf.applyAsDouble(edge(bin));
    return (bin == bins - 1 ? 1 : cdf.applyAsDouble(edge(bin + 1))) - below;
  }

  /** Counts the values in each bin. */
  public long[] histogram(double[] values) {
    long[] counts = new long[bins];
    double binsPerUnit = bins / (to - from);
    for (double value : values) {
      counts[Math.max(0, Math.min(bins - 1, (int) ((value - from) * binsPerUnit)))]++;
    }
    return counts;
  }
}

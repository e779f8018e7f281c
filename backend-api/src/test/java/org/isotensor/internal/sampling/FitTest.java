package org.isotensor.internal.sampling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.apache.commons.statistics.distribution.BetaDistribution;
import org.apache.commons.statistics.distribution.BinomialDistribution;
import org.apache.commons.statistics.distribution.CauchyDistribution;
import org.apache.commons.statistics.distribution.ContinuousDistribution;
import org.apache.commons.statistics.distribution.DiscreteDistribution;
import org.apache.commons.statistics.distribution.GammaDistribution;
import org.apache.commons.statistics.distribution.GumbelDistribution;
import org.apache.commons.statistics.distribution.PoissonDistribution;
import org.apache.commons.statistics.distribution.TDistribution;
import org.apache.commons.statistics.inference.ChiSquareTest;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.TestEngine;
import org.isotensor.random.Distribution;
import org.isotensor.random.Seed;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Larger samples than the kit's, with cells in the tails, where a wrong squeeze would show. */
class FitTest {
  private static final int COUNT = 1_000_000;

  static Stream<Arguments> laws() {
    return Stream.of(DType.FLOAT32, DType.FLOAT64)
        .flatMap(
            dtype ->
                Stream.of(
                    arguments(Distribution.gumbel(0, 1), dtype, GumbelDistribution.of(0, 1)),
                    arguments(Distribution.cauchy(0, 1), dtype, CauchyDistribution.of(0, 1)),
                    arguments(Distribution.gamma(0.2, 1), dtype, GammaDistribution.of(0.2, 1)),
                    arguments(Distribution.gamma(1, 1), dtype, GammaDistribution.of(1, 1)),
                    arguments(Distribution.gamma(30, 1), dtype, GammaDistribution.of(30, 1)),
                    arguments(Distribution.beta(0.7, 2), dtype, BetaDistribution.of(0.7, 2)),
                    arguments(Distribution.studentT(1.5), dtype, TDistribution.of(1.5))));
  }

  @ParameterizedTest
  @MethodSource("laws")
  void fits(Distribution distribution, DType dtype, ContinuousDistribution law) {
    double[] edges = edgeShares().map(law::inverseCumulativeProbability).toArray();
    requireFit(distribution, dtype, edges, law::cumulativeProbability);
  }

  static Stream<Arguments> countLaws() {
    return Stream.of(
        arguments(Distribution.poisson(4), PoissonDistribution.of(4)),
        arguments(Distribution.poisson(1025), PoissonDistribution.of(1025)),
        arguments(Distribution.binomial(100, 0.7), BinomialDistribution.of(100, 0.7)),
        arguments(Distribution.binomial(5000, 0.6), BinomialDistribution.of(5000, 0.6)));
  }

  @ParameterizedTest
  @MethodSource("countLaws")
  void countsFit(Distribution distribution, DiscreteDistribution law) {
    double[] edges = edgeShares().map(law::inverseCumulativeProbability).distinct().toArray();
    requireFit(distribution, DType.INT32, edges, x -> law.cumulativeProbability((int) x));
  }

  private static DoubleStream edgeShares() {
    return DoubleStream.of(
        1e-4, 1e-3, 0.01, 0.05, 0.15, 0.3, 0.5, 0.7, 0.85, 0.95, 0.99, 0.999, 0.9999);
  }

  /** Each edge is the greatest value of its cell. */
  private static void requireFit(
      Distribution distribution, DType dtype, double[] edges, DoubleUnaryOperator cdf) {
    long[] counts = new long[edges.length + 1];
    try (Backend k = TestEngine.openPlain()) {
      Seed seed = Seed.of(2718).fold(distribution.toString());
      for (double x : k.random(distribution, Shape.of(COUNT), dtype, seed).toDoubleArray()) {
        int found = Arrays.binarySearch(edges, x);
        counts[found < 0 ? ~found : found]++;
      }
    }
    double[] shares = new double[counts.length];
    double below = 0;
    for (int cell = 0; cell < shares.length; cell++) {
      shares[cell] = (cell < edges.length ? cdf.applyAsDouble(edges[cell]) : 1) - below;
      below += shares[cell];
    }

    assertThat(ChiSquareTest.withDefaults().test(shares, counts).getPValue()).isGreaterThan(1e-5);
  }
}

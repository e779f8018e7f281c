package org.isotensor.internal.sampling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.statistics.distribution.BetaDistribution;
import org.apache.commons.statistics.distribution.CauchyDistribution;
import org.apache.commons.statistics.distribution.ContinuousDistribution;
import org.apache.commons.statistics.distribution.GammaDistribution;
import org.apache.commons.statistics.distribution.GumbelDistribution;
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
  private static final double[] SHARES = {
    0, 1e-4, 1e-3, 0.01, 0.05, 0.15, 0.3, 0.5, 0.7, 0.85, 0.95, 0.99, 0.999, 0.9999, 1
  };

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
    int cells = SHARES.length - 1;
    double[] edges =
        Arrays.stream(SHARES, 1, cells).map(law::inverseCumulativeProbability).toArray();
    long[] counts = new long[cells];
    try (Backend k = TestEngine.openPlain()) {
      Seed seed = Seed.of(2718).fold(distribution.toString());
      for (double x : k.random(distribution, Shape.of(COUNT), dtype, seed).toDoubleArray()) {
        int found = Arrays.binarySearch(edges, x);
        counts[found < 0 ? ~found : found]++;
      }
    }
    double[] shares =
        IntStream.range(0, cells).mapToDouble(i -> SHARES[i + 1] - SHARES[i]).toArray();

    assertThat(ChiSquareTest.withDefaults().test(shares, counts).getPValue()).isGreaterThan(1e-5);
  }
}

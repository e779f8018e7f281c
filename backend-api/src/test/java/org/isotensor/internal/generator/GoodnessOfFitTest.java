package org.isotensor.internal.generator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.statistics.distribution.ContinuousDistribution;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.apache.commons.statistics.distribution.TruncatedNormalDistribution;
import org.apache.commons.statistics.distribution.UniformContinuousDistribution;
import org.apache.commons.statistics.inference.BinomialTest;
import org.apache.commons.statistics.inference.ChiSquareTest;
import org.apache.commons.statistics.inference.KolmogorovSmirnovTest;
import org.isotensor.DType;
import org.isotensor.internal.parallel.Workers;
import org.isotensor.random.Distribution;
import org.isotensor.random.Seed;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Statistical tests of the shared stream. Each of the fewer than 100 hypotheses is rejected at p
 * below 1e-5, so a perfect generator would fail this class for fewer than one choice of seeds in
 * 1,000. The seeds are fixed, so the outcome never varies between runs.
 */
class GoodnessOfFitTest {
  private static final double ALPHA = 1e-5;
  private static final int COUNT = 200_000;
  private static final Seed ROOT = Seed.of(2718);
  private static final Distribution UNIT = Distribution.uniform(0, 1);
  private static final NormalDistribution STANDARD = NormalDistribution.of(0, 1);

  static Stream<Arguments> continuous() {
    return Stream.of(DType.FLOAT32, DType.FLOAT64)
        .flatMap(
            dtype ->
                Stream.of(
                    arguments(
                        Distribution.uniform(-3, 7),
                        dtype,
                        UniformContinuousDistribution.of(-3, 7)),
                    arguments(
                        Distribution.normal(1.5, 0.25), dtype, NormalDistribution.of(1.5, 0.25)),
                    arguments(
                        Distribution.truncatedNormal(1, 2),
                        dtype,
                        TruncatedNormalDistribution.of(1, 2, -3, 5)),
                    arguments(
                        Distribution.truncatedNormal(0, 1, 1, 5),
                        dtype,
                        TruncatedNormalDistribution.of(0, 1, 1, 5))));
  }

  @ParameterizedTest
  @MethodSource("continuous")
  void fitsItsDistribution(Distribution distribution, DType dtype, ContinuousDistribution law) {
    double[] values =
        Draws.values(distribution, dtype, ROOT.fold(distribution + " " + dtype), 0, COUNT);
    double[] squares = Arrays.stream(values).map(x -> Math.pow(x - law.getMean(), 2)).toArray();
    long[] histogram = new long[100];
    for (double value : values) {
      histogram[Math.min(99, (int) (100 * law.cumulativeProbability(value)))]++;
    }

    assertMean(values, law.getMean());
    assertMean(squares, law.getVariance());
    assertEven(histogram);
    assertThat(
            KolmogorovSmirnovTest.withDefaults()
                .test(values, law::cumulativeProbability)
                .getPValue())
        .isGreaterThan(ALPHA);
  }

  @ParameterizedTest
  @EnumSource(names = {"FLOAT32", "FLOAT64"})
  void normalHasNoSkewAndTheRightKurtosis(DType dtype) {
    double[] values = Draws.values(Distribution.normal(0, 1), dtype, ROOT, 0, COUNT);

    assertMean(Arrays.stream(values).map(x -> x * x * x).toArray(), 0);
    assertMean(Arrays.stream(values).map(x -> x * x * x * x).toArray(), 3);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.001, 0.5, 0.9})
  void bernoulliCountsAreBinomial(double p) {
    double[] values = Draws.values(Distribution.bernoulli(p), DType.BOOL, ROOT, 0, COUNT);
    int ones = (int) Arrays.stream(values).sum();

    assertThat(BinomialTest.withDefaults().test(COUNT, ones, p).getPValue()).isGreaterThan(ALPHA);
  }

  /** Scaling one word or taking a remainder would favor some residues for the large ranges. */
  @ParameterizedTest
  @ValueSource(longs = {6, 3L << 30, 3L << 61})
  void integersAreEquallyLikely(long range) {
    Draws.Kind kind = new Draws.Kind(Distribution.integers(0, range), DType.INT64);
    long[] cells = new long[6];
    for (long value : Draws.bits(kind, ROOT, 0, COUNT)) {
      cells[(int) (value % 3) + (value < range / 2 ? 0 : 3)]++;
    }
    assertEven(cells);
  }

  @Test
  void permutationsAreEquallyLikely() {
    Map<String, Long> counts =
        ROOT.split(24_000).stream()
            .map(seed -> Arrays.toString(Generator.permutation(4, seed, new Workers(1))))
            .collect(Collectors.groupingBy(order -> order, Collectors.counting()));

    assertThat(counts).hasSize(24);
    assertEven(counts.values().stream().mapToLong(Long::longValue).toArray());
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 4 * Blocks.PER_TILE})
  void elementsAreSeriallyUncorrelated(int lag) {
    for (Distribution centered : List.of(Distribution.uniform(-1, 1), Distribution.normal(0, 1))) {
      double[] values = Draws.values(centered, DType.FLOAT32, ROOT, 0, COUNT + lag);
      assertMean(
          IntStream.range(0, COUNT).mapToDouble(i -> values[i] * values[i + lag]).toArray(), 0);
    }
  }

  @Test
  void relatedSeedsGiveIndependentStreams() {
    List<Seed> seeds =
        List.of(
            Seed.of(1),
            Seed.of(2),
            Seed.of(1 + (1L << 40)),
            Seed.of(1).fold(0),
            Seed.of(1).fold(1),
            Seed.of(1).fold("1"),
            Seed.of(1).split(2).get(0),
            Seed.of(1).split(2).get(1));
    List<double[]> streams =
        seeds.stream().map(seed -> Draws.values(UNIT, DType.FLOAT32, seed, 0, 50_000)).toList();
    for (int a = 0; a < streams.size(); a++) {
      for (int b = 0; b < a; b++) {
        assertIndependent(streams.get(a), streams.get(b));
      }
    }
  }

  @Test
  void firstValuesOfNeighboringSeedsAreIndependent() {
    List<Seed> split = ROOT.split(20_000);
    List<LongFunction<Seed>> families =
        List.of(ROOT::fold, i -> ROOT.fold("layer" + i), i -> split.get((int) i));
    for (LongFunction<Seed> family : families) {
      assertIndependent(
          firstValues(i -> family.apply(2 * i)), firstValues(i -> family.apply(2 * i + 1)));
    }
  }

  private static double[] firstValues(LongFunction<Seed> seeds) {
    return LongStream.range(0, 10_000)
        .mapToDouble(i -> Draws.values(UNIT, DType.FLOAT32, seeds.apply(i), 0, 1)[0])
        .toArray();
  }

  private static void assertIndependent(double[] x, double[] y) {
    long[] cells = new long[100];
    for (int i = 0; i < x.length; i++) {
      cells[10 * (int) (10 * x[i]) + (int) (10 * y[i])]++;
    }
    assertEven(cells);
  }

  private static void assertEven(long[] counts) {
    assertThat(ChiSquareTest.withDefaults().test(counts).getPValue()).isGreaterThan(ALPHA);
  }

  private static void assertMean(double[] sample, double expected) {
    double sum = Arrays.stream(sample).map(x -> x - expected).sum();
    double squares = Arrays.stream(sample).map(x -> (x - expected) * (x - expected)).sum();
    assertThat(2 * STANDARD.survivalProbability(Math.abs(sum) / Math.sqrt(squares)))
        .isGreaterThan(ALPHA);
  }
}

package org.isotensor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import org.apache.commons.statistics.inference.ChiSquareTest;
import org.apache.commons.statistics.inference.KolmogorovSmirnovTest;
import org.apache.commons.statistics.inference.PValueMethod;
import org.isotensor.Backend;
import org.isotensor.BackendOptions;
import org.isotensor.Backends;
import org.isotensor.DType;
import org.isotensor.Sampler;
import org.isotensor.Shape;
import org.isotensor.random.Distribution;
import org.isotensor.random.Seed;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Two-sample tests between the three engines' own generators and the shared one. Seeds are fixed;
 * for other seeds, the 18 comparisons together would raise a false alarm at most 0.18% of the time.
 */
class EngineSamplersTest {
  private static final double ALPHA = 1e-4;
  private static final Shape SHAPE = Shape.of(1_000_000);

  @Test
  void uniformsAreIndistinguishable() {
    assertAlike(
        Distribution.uniform(-1, 3),
        Distribution.uniform(-1, 3.04),
        EngineSamplersTest::kolmogorovSmirnov);
  }

  @Test
  void normalsAreIndistinguishable() {
    assertAlike(
        Distribution.normal(1, 2),
        Distribution.normal(1, 2.04),
        EngineSamplersTest::kolmogorovSmirnov);
  }

  @Test
  void bernoullisAreIndistinguishable() {
    assertAlike(
        Distribution.bernoulli(0.3), Distribution.bernoulli(0.306), EngineSamplersTest::chiSquare);
  }

  @ParameterizedTest
  @ValueSource(strings = {"nd4j", "tensorflow", "djl"})
  void theValuesAreTheEnginesOwn(String engine) {
    Distribution normal = Distribution.normal(0, 1);

    assertThat(
            Arrays.mismatch(
                draw(engine, Sampler.ENGINE, normal), draw(engine, Sampler.SHARED, normal)))
        .isNotNegative();
  }

  /** A {@code nearby} distribution, up to 2% off, shows that the test can tell a difference. */
  private static void assertAlike(
      Distribution distribution,
      Distribution nearby,
      BiFunction<double[], double[], Double> pValue) {
    List<String> engines = Engines.each();
    List<double[]> samples =
        engines.stream()
            .map(
                name ->
                    draw(name, name.equals("java") ? Sampler.SHARED : Sampler.ENGINE, distribution))
            .toList();
    samples.forEach(Arrays::sort);
    for (int a = 0; a < samples.size(); a++) {
      for (int b = 0; b < a; b++) {
        assertThat(pValue.apply(samples.get(a), samples.get(b)))
            .as("%s against %s", engines.get(a), engines.get(b))
            .isGreaterThan(ALPHA);
      }
    }
    assertThat(pValue.apply(samples.get(1), draw("java", Sampler.SHARED, nearby)))
        .isLessThan(ALPHA);
  }

  private static double[] draw(String engine, Sampler sampler, Distribution distribution) {
    try (Backend k = Backends.open(engine, BackendOptions.defaults().withSampler(sampler))) {
      return k.random(distribution, SHAPE, DType.FLOAT32, Seed.of(2024).fold(engine))
          .toDoubleArray();
    }
  }

  private static double kolmogorovSmirnov(double[] a, double[] b) {
    return KolmogorovSmirnovTest.withDefaults()
        .with(PValueMethod.ASYMPTOTIC)
        .test(a, b)
        .getPValue();
  }

  private static double chiSquare(double[] a, double[] b) {
    return ChiSquareTest.withDefaults().test(new long[][] {counts(a), counts(b)}).getPValue();
  }

  private static long[] counts(double[] bits) {
    long ones = Arrays.stream(bits).filter(bit -> bit == 1).count();
    return new long[] {bits.length - ones, ones};
  }
}

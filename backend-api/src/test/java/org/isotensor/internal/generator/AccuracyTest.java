package org.isotensor.internal.generator;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.isotensor.DType;
import org.isotensor.random.Distribution;
import org.isotensor.random.Seed;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The fixed polynomials against {@link StrictMath} and Commons Statistics. */
class AccuracyTest {
  private static final Seed SEED = Seed.of(5);
  private static final Distribution UNIT = Distribution.uniform(0, 1);
  private static final Distribution NORMAL = Distribution.normal(0, 1);
  private static final NormalDistribution REFERENCE = NormalDistribution.of(0, 1);

  /** Half of the distance allowed from TensorFlow, whose own rounding takes the rest. */
  @ParameterizedTest
  @CsvSource({"FLOAT32, 2e-6", "FLOAT64, 1e-14"})
  void normalIsBoxMuller(DType dtype, double tolerance) {
    int count = 400_000;
    double[] uniforms = Draws.values(UNIT, dtype, SEED, 0, count);
    double[] normals = Draws.values(NORMAL, dtype, SEED, 0, count);
    double worst = 0;
    for (int i = 0; i < count; i += 2) {
      worst = Math.max(worst, error(uniforms[i], uniforms[i + 1], normals[i], normals[i + 1]));
    }
    assertThat(worst).isLessThan(tolerance);
  }

  @Test
  void normalIsAccurateAtTheLargestAndSmallestRadii() {
    double worst = 0;
    for (int radius : new int[] {0, 1, 2, 3, 0x7ffffe, 0x7fffff}) {
      for (int angle = 0; angle < 1 << 23; angle += 1021) {
        double[] pair = Draws.fromWords(NORMAL, DType.FLOAT32, radius, angle, 0, 0);
        double u0 = Math.max(radius * 0x1p-23, 1e-7);
        worst = Math.max(worst, error(u0, angle * 0x1p-23, pair[0], pair[1]));
      }
    }
    assertThat(worst).isLessThan(2e-6);

    double[] pair = Draws.fromWords(NORMAL, DType.FLOAT64, 0, 0, 0x20000, 0);
    assertThat(error(0x1p-53, 0.125, pair[0], pair[1])).isLessThan(1e-14);
  }

  @ParameterizedTest
  @CsvSource({
    "-2, 2",
    "0, 2",
    "-2, -1.9",
    "-0.001, 0.001",
    "-2, 2.01",
    "-3, 3",
    "-100, 100",
    "2.1, 2.2",
    "5, 6",
    "-9, -8",
    "0, Infinity",
    "-Infinity, Infinity",
    "30, Infinity",
    "-Infinity, -30"
  })
  void truncatedNormalIsTheInverseCdf(double lower, double upper) {
    Distribution distribution = Distribution.truncatedNormal(0, 1, lower, upper);
    int count = 20_000;
    for (DType dtype : List.of(DType.FLOAT32, DType.FLOAT64)) {
      boolean single = dtype == DType.FLOAT32;
      double halfStep = single ? 0x1p-24 : 0x1p-53;
      double[] uniforms = Draws.values(UNIT, dtype, SEED, 0, count + 2);
      double[] values = Draws.values(distribution, dtype, SEED, 0, count + 2);
      uniforms[count] = 0;
      values[count] = Draws.fromWords(distribution, dtype, 0, 0, 0, 0)[0];
      uniforms[count + 1] = 1 - 2 * halfStep;
      values[count + 1] = Draws.fromWords(distribution, dtype, -1, -1, -1, -1)[0];

      double worst = 0;
      for (int i = 0; i < values.length; i++) {
        worst =
            Math.max(worst, Math.abs(values[i] - quantile(uniforms[i] + halfStep, lower, upper)));
      }
      assertThat(worst).as("%s", dtype).isLessThan(single ? 4e-6 : 1e-12);
    }
  }

  /** Works from the nearer tail, where probabilities keep their digits. */
  private static double quantile(double v, double lower, double upper) {
    double mass = REFERENCE.probability(lower, upper);
    double below = REFERENCE.cumulativeProbability(lower) + v * mass;
    return below < 0.5
        ? REFERENCE.inverseCumulativeProbability(below)
        : REFERENCE.inverseSurvivalProbability(
            REFERENCE.survivalProbability(upper) + (1 - v) * mass);
  }

  private static double error(double u0, double u1, double first, double second) {
    double radius = Math.sqrt(-2 * StrictMath.log(u0));
    return Math.max(
        Math.abs(first - radius * StrictMath.sin(2 * Math.PI * u1)),
        Math.abs(second - radius * StrictMath.cos(2 * Math.PI * u1)));
  }
}

package org.isotensor.backend.djl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.isotensor.DType.FLOAT64;

import java.util.SplittableRandom;
import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.BatchNorm;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Rule 16.3 on hard batches that are large enough for PyTorch to be given them, which would cost
 * the kit too much. Float64 runs on the host, and stands for the truth.
 */
class BatchNormTest {
  private static final double TOLERANCE = 1e-5;

  @ParameterizedTest
  @CsvSource({
    "0, 1, 1024",
    "15, 1, 1024",
    "-15, 1, 3136",
    "1e6, 1, 1024",
    "0, 1e-8, 128",
    "0, 1e-25, 1024",
    "0, 1e25, 1024"
  })
  void keepsItsBoundsAtAnyMeanAndDeviation(double mean, double deviation, int plane) {
    Shape shape = Shape.of(Normalization.SMALLEST_BATCH / plane / 2 + 1, 2, plane);
    // Many equal terms make a plain sum drift.
    SplittableRandom random = new SplittableRandom(plane);
    float[] values = new float[(int) shape.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = (float) (mean + deviation * (random.nextInt(10) == 0 ? 3 : -1.0 / 3));
    }
    try (Backend k = Backends.open("djl")) {
      Tensor x = k.tensor(values, shape);
      Tensor ones = k.constant(1, Shape.of(2));
      Tensor wideOnes = ones.cast(FLOAT64);
      BatchNorm actual = x.batchNorm(ones, ones.mul(0), 0);
      BatchNorm exact = x.cast(FLOAT64).batchNorm(wideOnes, wideOnes.mul(0), 0);

      Tensor sigma = exact.variance().sqrt();
      assertWithin(actual.output(), exact.output(), exact.output().abs().add(1));
      assertWithin(actual.mean(), exact.mean(), sigma.add(exact.mean().abs().mul(0.02)));
      if (Float.isFinite((float) (deviation * deviation)) && deviation > 1e-19) {
        assertWithin(actual.variance(), exact.variance(), exact.variance().mul(2));
      }
    }
  }

  private static void assertWithin(Tensor actual, Tensor exact, Tensor scale) {
    assertThat(actual.cast(FLOAT64).sub(exact).abs().div(scale).max().toDouble())
        .isLessThanOrEqualTo(TOLERANCE);
  }
}

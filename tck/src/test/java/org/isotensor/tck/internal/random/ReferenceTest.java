package org.isotensor.tck.internal.random;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.function.LongUnaryOperator;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.isotensor.DType;
import org.isotensor.random.Distribution;
import org.isotensor.tck.internal.Elements;
import org.isotensor.tck.internal.Samples;
import org.junit.jupiter.api.Test;

/** The reference judges engines, so outside evidence judges the reference. */
class ReferenceTest {
  @Test
  void givesTensorFlowsAnswers() {
    assertThat(KnownAnswers.rows())
        .hasSize(72)
        .allSatisfy(
            row -> {
              Elements known = row.values();
              LongUnaryOperator stream =
                  Reference.stream(row.distribution(), known.dtype(), row.seed());
              Elements ours =
                  Elements.ofBits(
                      known.dtype(), known.size(), i -> stream.applyAsLong(row.offset() + i));
              assertThat(ours.toDoubles())
                  .containsExactly(known.toDoubles(), within(row.tolerance()));
            });
  }

  @Test
  void truncationInvertsTheTrueDistributionFunction() {
    for (double[] bounds : new double[][] {{-2, 2}, {-0.5, 8}, {6, 9}, {-31, -29}}) {
      for (DType dtype : Samples.FLOATS) {
        ReferenceTruncation ours =
            new ReferenceTruncation(
                new Distribution.TruncatedNormal(0, 1, bounds[0], bounds[1]), dtype);
        boolean single = dtype == DType.FLOAT32;
        for (int step = 1; step < 128; step++) {
          double u = step / 128.0;
          assertThat(ours.at(u))
              .isCloseTo(
                  quantile(bounds[0], bounds[1], u + (single ? 0x1p-24 : 0x1p-53)),
                  within(single ? 4e-6 : 1e-12));
        }
      }
    }
  }

  private static double quantile(double lower, double upper, double p) {
    if (lower > 0) {
      // Mirrored, since a distribution function near 1 has few digits left.
      return -quantile(-upper, -lower, 1 - p);
    }
    NormalDistribution normal = NormalDistribution.of(0, 1);
    return normal.inverseCumulativeProbability(
        normal.cumulativeProbability(lower) + p * normal.probability(lower, upper));
  }
}

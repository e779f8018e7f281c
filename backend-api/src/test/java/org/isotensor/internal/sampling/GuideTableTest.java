package org.isotensor.internal.sampling;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Region;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.TestEngine;
import org.isotensor.internal.generator.Streams;
import org.isotensor.random.Replacement;
import org.isotensor.random.Seed;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GuideTableTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 4, 100_000})
  void theExtremeSharesPassOverWeightsOfZero(int searches) {
    double[] sums = {9, 0, 0, 1, 1, 3, 3, 9};
    GuideTable table = new GuideTable(6, searches);
    table.fill(sums, 1, 6, 3);
    int[] words = {0, -1};
    table.find(words, 0, 2, position -> position * (1 - 0x1p-21));

    assertThat(words).containsExactly(3, 5);
  }

  /** Chance would take billions of draws to show this. */
  @Test
  void theSecondWordDecidesBetweenEntriesThatShareTheFirst() {
    int length = 1 << 10;
    try (Backend k = TestEngine.openPlain()) {
      for (Seed seed : IntStream.range(0, 5).mapToObj(Seed::of).toList()) {
        Streams streams = new Streams(seed, Shape.of(1), Region.all(Shape.of(1)), DType.FLOAT64);
        // All but the outer entries lie within the share of the first word.
        double[] weights = new double[length + 2];
        Arrays.fill(weights, 1.0 / length);
        weights[0] = (double) Integer.toUnsignedLong(streams.word(0, 0));
        weights[length + 1] = 0x1p32 - 1 - weights[0];
        Tensor row = k.tensor(weights, Shape.of(weights.length));

        assertThat(k.choice(row, 1, Replacement.WITH, seed).toLong())
            .isEqualTo(1 + (streams.word(1, 0) >>> 22));
      }
    }
  }
}

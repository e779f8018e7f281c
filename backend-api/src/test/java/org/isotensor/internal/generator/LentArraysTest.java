package org.isotensor.internal.generator;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Region;
import org.isotensor.Shape;
import org.isotensor.TestEngine;
import org.isotensor.random.Distribution;
import org.isotensor.random.Seed;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Tiles of whole blocks go straight into an engine's array, with the bits of those copied. */
class LentArraysTest {
  private static final Seed SEED = Seed.of(3);
  private static final Shape WHOLE = Shape.of(3, 40_002);

  static Stream<Distribution> distributions() {
    return Draws.kinds().stream()
        .filter(kind -> kind.dtype() == DType.FLOAT32)
        .map(Draws.Kind::distribution);
  }

  @ParameterizedTest
  @MethodSource("distributions")
  void theBitsAreTheSame(Distribution distribution) {
    try (Backend lending = new TestEngine(true).open();
        Backend plain = TestEngine.openPlain()) {
      for (Region region :
          List.of(Region.all(WHOLE), columns(0, 4), columns(1, 4), columns(3, 30_000))) {
        assertThat(lending.random(distribution, WHOLE, DType.FLOAT32, SEED, region).toFloatArray())
            .isEqualTo(
                plain.random(distribution, WHOLE, DType.FLOAT32, SEED, region).toFloatArray());
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"20000, 0", "8195, 3", "3, 3"})
  void onlyATileWithAPartUsedBlockIsCopied(int size, int copied) {
    TestEngine engine = new TestEngine(true);
    try (Backend k = engine.open()) {
      k.randomNormal(Shape.of(size), 0, 1, SEED).close();

      assertThat(engine.longestTransfer).hasValue(copied);
    }
  }

  private static Region columns(long start, long count) {
    return Region.of(new long[] {0, start}, new long[] {WHOLE.dim(0), count});
  }
}

package org.isotensor.internal.generator;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.isotensor.DType;
import org.isotensor.Region;
import org.isotensor.Shape;
import org.isotensor.internal.parallel.Workers;
import org.isotensor.random.Distribution;
import org.isotensor.random.Seed;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A region is the same block of the whole, however it is cut into runs, tiles and tasks. */
class RegionsTest {
  private static final Seed SEED = Seed.of(7, 8);
  private static final String KINDS = "org.isotensor.internal.generator.Draws#kinds";

  @ParameterizedTest
  @MethodSource(KINDS)
  void regionsAreBlocksOfTheWhole(Draws.Kind kind) {
    Random random = new Random(1);
    try (Workers workers = new Workers(3)) {
      for (Shape whole :
          List.of(
              Shape.of(),
              Shape.of(8, 6),
              Shape.of(3, 1, 5, 2, 7),
              Shape.of(20_011, 7),
              Shape.of(2, 3, 20_011))) {
        long[] all = Draws.bits(kind, SEED, 0, (int) whole.size());
        for (int trial = 0; trial < 12; trial++) {
          Region region = anyRegion(whole, random);
          assertThat(Draws.bits(kind, SEED, whole, region, workers))
              .as("%s of %s", region, whole)
              .isEqualTo(indices(whole, region).map(index -> all[(int) index]).toArray());
        }
      }
    }
  }

  @ParameterizedTest
  @MethodSource(KINDS)
  void narrowShardsOfTheLargestWholeMatchSingleElements(Draws.Kind kind) {
    // The product of these dimensions is 2^63 - 1.
    long rows = 7 * 7 * 73;
    long columns = Long.MAX_VALUE / rows;
    Shape whole = Shape.of(rows, columns);
    Region corner = Region.of(new long[] {rows - 200, columns - 3}, new long[] {200, 3});
    try (Workers workers = new Workers(1)) {
      assertThat(Draws.bits(kind, SEED, whole, corner, workers))
          .isEqualTo(indices(whole, corner).map(i -> Draws.bits(kind, SEED, i, 1)[0]).toArray());
    }
  }

  @Test
  void theScalarRoundsEndWhereTheVectorRoundsBegin() {
    int fewest = 4 * Philox.FEWEST_FOR_LANES;
    assertThat(Draws.words(SEED, 0, 10_000))
        .startsWith(Draws.words(SEED, 0, fewest - 4))
        .startsWith(Draws.words(SEED, 0, fewest));
  }

  @Test
  void anEmptyRegionWritesNothing() {
    Shape whole = Shape.of(3, 0);
    List<Long> offsets = new ArrayList<>();
    try (Workers workers = new Workers(1)) {
      Generator.fill(
          Distribution.normal(0, 1),
          DType.FLOAT32,
          SEED,
          whole,
          Region.all(whole),
          workers,
          (offset, tile) -> offsets.add(offset));
    }
    assertThat(offsets).isEmpty();
  }

  /** Half of the axes are taken whole, as those join up into longer runs. */
  private static Region anyRegion(Shape whole, Random random) {
    long[] start = new long[whole.rank()];
    long[] size = whole.toLongArray();
    for (int axis = 0; axis < size.length; axis++) {
      if (random.nextBoolean()) {
        start[axis] = random.nextLong(size[axis]);
        size[axis] = 1 + random.nextLong(size[axis] - start[axis]);
      }
    }
    return Region.of(start, size);
  }

  private static LongStream indices(Shape whole, Region region) {
    return LongStream.range(0, region.shape().size())
        .map(
            position -> {
              long index = 0;
              long stride = 1;
              long rest = position;
              for (int axis = whole.rank() - 1; axis >= 0; axis--) {
                index += (region.start(axis) + rest % region.shape().dim(axis)) * stride;
                rest /= region.shape().dim(axis);
                stride *= whole.dim(axis);
              }
              return index;
            });
  }
}

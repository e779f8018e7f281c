package org.isotensor.tck.internal.compute;

import static org.isotensor.DType.FLOAT32;
import static org.isotensor.DType.INT32;
import static org.isotensor.tck.internal.compute.Cases.INF;
import static org.isotensor.tck.internal.compute.Cases.NAN;
import static org.isotensor.tck.internal.compute.Family.ALL;
import static org.isotensor.tck.internal.compute.Family.INTEGERS;
import static org.isotensor.tck.internal.compute.Family.NUMBERS;

import java.util.List;
import java.util.stream.Stream;
import org.isotensor.DType;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Dims;
import org.isotensor.tck.internal.compute.reference.Indexing;

/** Section 11: the operations that take a tensor of indices. */
final class IndexingCases {
  private IndexingCases() {}

  static Stream<Family> families() {
    Stream<Family> large =
        Stream.of(
            Family.large("11.2", "large gather", ALL, IndexingCases::largeGather).needs(INT32),
            Family.large("11.4", "large scatterAdd", NUMBERS, IndexingCases::largeScatter)
                .needs(INT32));
    return Stream.concat(INTEGERS.stream().flatMap(IndexingCases::indexedBy), large);
  }

  private static Stream<Family> indexedBy(DType type) {
    // The engine sees the same indices whatever their dtype was, so one data dtype does for INT64.
    List<DType> copied = type == INT32 ? ALL : List.of(FLOAT32);
    List<DType> added = type == INT32 ? NUMBERS : List.of(FLOAT32);
    String by = " by " + type;
    return Stream.of(
            Family.of("11.1", "out of range" + by, List.of(FLOAT32), c -> outOfRange(c, type)),
            Family.of("11.2", "gather" + by, copied, c -> gather(c, type)),
            Family.of("11.3", "takeAlongAxis" + by, copied, c -> takeAlongAxis(c, type)),
            Family.of("11.4", "scatterAdd" + by, added, c -> scatterAdd(c, type)),
            Family.of("11.5", "oneHot" + by, copied, c -> oneHot(c, type)))
        .map(family -> family.needs(type));
  }

  private static void outOfRange(Cases c, DType type) {
    Dense x = c.values(3, 2);
    // The last two become valid indices if they are narrowed before they are checked.
    long[] bad =
        type == INT32
            ? new long[] {3, -4, Integer.MAX_VALUE, Integer.MIN_VALUE}
            : new long[] {3, -4, 1L << 32, Long.MIN_VALUE};
    for (long index : bad) {
      Dense indices = Dense.integers(type, 0, index);
      c.refused(MovementOps.gather(0), x, indices);
      c.refused(MovementOps.takeAlongAxis(0), x, indices.reshape(1, 2));
      c.refused(MovementOps.scatterAdd(0), x, indices, c.values(2, 2));
      c.refused(MovementOps.oneHot(3), indices);
    }
    c.refused(MovementOps.gather(0), c.values(0, 2), Dense.integers(type, 0));
    c.refused(MovementOps.gather(0), c.values(3, 0), Dense.integers(type, 3));
    c.refused(MovementOps.takeAlongAxis(1), x, Dense.integers(type, 2, 0, 0).reshape(3, 1));
    c.refused(MovementOps.gather(0), x, c.vector(0));
    c.refused(MovementOps.takeAlongAxis(0), x, c.filled(0, 1, 2));
    c.refused(MovementOps.scatterAdd(0), x, c.vector(0), c.values(1, 2));
    c.refused(MovementOps.oneHot(3), c.vector(0));
  }

  /** Returns random indices into an axis, of a rank that keeps the result within the engine's. */
  private static Dense indicesInto(Cases c, DType type, Dense x, int axis) {
    int rank = c.random().nextInt(Math.min(2, c.maxRank() - x.rank() + 1) + 1);
    return c.indices(type, x.dim(axis), c.random().ints(rank, 1, 5).toArray());
  }

  private static void gather(Cases c, DType type) {
    c.gives(c.vector(1, 0), MovementOps.gather(0), c.vector(0, 0, 1), Dense.integers(type, -1, 0));
    for (int[] dims : c.shapes(1)) {
      Dense x = c.fragile(dims);
      int axis = c.axis(dims.length);
      c.add(MovementOps.gather(axis), x, indicesInto(c, type, x, axis));
    }
    Dense x = c.fragile(3, 4, 2);
    c.add(MovementOps.gather(1), x, c.indices(type, 4, 2, 5));
    c.add(MovementOps.gather(1), x, c.indices(type, 4));
    c.add(MovementOps.gather(1), x, Dense.integers(type));
    c.add(MovementOps.gather(0), c.values(3, 0), c.indices(type, 3, 2));
    c.refused(MovementOps.gather(3), x, c.indices(type, 2, 2));
    c.refused(MovementOps.gather(0), c.values(), Dense.integers(type, 0));
  }

  private static void largeGather(Cases c) {
    Dense x = c.fragile(Cases.ROWS, 299);
    c.add(MovementOps.gather(0), x, c.indices(INT32, Cases.ROWS, Cases.COLUMNS));
    c.add(MovementOps.gather(1), x, c.indices(INT32, 299, Cases.COLUMNS));
  }

  private static void takeAlongAxis(Cases c, DType type) {
    for (int[] dims : c.shapes(1)) {
      int axis = c.axis(dims.length);
      int at = Math.floorMod(axis, dims.length);
      c.add(
          MovementOps.takeAlongAxis(axis),
          c.fragile(dims),
          c.indices(type, dims[at], Dims.with(dims, at, 3)));
    }
    Op take = MovementOps.takeAlongAxis(1);
    c.add(take, c.fragile(3, 4, 1), c.indices(type, 4, 1, 5, 2));
    c.add(take, c.fragile(3, 4), c.indices(type, 4, 3, 0));
    c.add(take, c.values(0, 4), c.indices(type, 4, 0, 2));
    c.refused(take, c.values(3, 4), c.indices(type, 4, 3));
    c.refused(take, c.values(3, 4), c.indices(type, 4, 2, 4));
  }

  private static void scatterAdd(Cases c, DType type) {
    Op scatter = MovementOps.scatterAdd(0);
    Dense x = c.vector(10, 20, 30);
    c.gives(
        c.vector(15, 20, 40), scatter, x, Dense.integers(type, 0, -1, 0, 2), c.vector(1, 2, 4, 8));
    for (int[] dims : c.shapes(1)) {
      Dense base = c.values(dims);
      int axis = c.axis(dims.length);
      Dense indices = indicesInto(c, type, base, axis);
      c.add(
          MovementOps.scatterAdd(axis),
          base,
          indices,
          c.sprinkled(c.values(Indexing.gatheredDims(base, indices, axis)), 30, NAN, INF));
    }
    c.add(MovementOps.scatterAdd(1), c.values(2, 3, 4), c.indices(type, 3, 9), c.values(2, 9, 4));
    c.add(scatter, x, Dense.integers(type), c.values(0));
    c.refused(scatter, x, Dense.integers(type, 0, 1), c.values(3));
    c.refused(scatter, c.values(3, 2), Dense.integers(type, 0, 1), c.values(2));
  }

  private static void largeScatter(Cases c) {
    int updates = 200_000;
    // Counting ones is exact in every dtype, so a single update lost between threads shows.
    c.gives(
        c.vector(0, updates),
        MovementOps.scatterAdd(0),
        c.vector(0, 0),
        Dense.filled(INT32, 1, updates),
        c.filled(1, updates));
    c.add(
        MovementOps.scatterAdd(0),
        c.values(11, 67),
        c.indices(INT32, 11, 1201),
        c.values(1201, 67));
    c.add(
        MovementOps.scatterAdd(1),
        c.values(67, 11),
        c.indices(INT32, 11, 1201),
        c.values(67, 1201));
  }

  private static void oneHot(Cases c, DType type) {
    Op oneHot = MovementOps.oneHot(3, c.dtype());
    c.gives(c.vector(0, 1, 0, 0, 0, 1).reshape(2, 3), oneHot, Dense.integers(type, 1, -1));
    c.shapes(0, c.maxRank() - 1).forEach(dims -> c.add(oneHot, c.indices(type, 3, dims)));
    c.add(oneHot, Dense.integers(type));
    c.add(MovementOps.oneHot(1), c.indices(type, 1, 2));
    c.refused(MovementOps.oneHot(-1, c.dtype()), Dense.integers(type));
    c.refused(oneHot, c.indices(type, 3, c.dims(c.maxRank())));
  }
}

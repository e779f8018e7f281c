package org.isotensor.tck.internal.compute;

import static org.isotensor.DType.BOOL;
import static org.isotensor.DType.FLOAT32;
import static org.isotensor.DType.INT64;
import static org.isotensor.tck.internal.compute.Cases.INF;
import static org.isotensor.tck.internal.compute.Cases.NAN;
import static org.isotensor.tck.internal.compute.Family.ALL;
import static org.isotensor.tck.internal.compute.Family.NUMBERS;
import static org.isotensor.tck.internal.compute.SortingOps.IS_IN;
import static org.isotensor.tck.internal.compute.SortingOps.NONZERO;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.isotensor.Side;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Dims;
import org.isotensor.tck.internal.compute.reference.Expected;
import org.isotensor.tck.internal.compute.reference.Movement;

/** The sorts, searches and sets of section 24. */
final class SortingCases {
  private static final List<IntFunction<Op>> SORTS =
      List.of(SortingOps::sort, SortingOps::sortDescending, SortingOps::argsortDescending);

  private SortingCases() {}

  static Stream<Family> families() {
    return Stream.of(
            Family.of("24.6", "nonzero", ALL, SortingCases::nonzero),
            Family.large("24.6", "many nonzeros", List.of(FLOAT32), SortingCases::manyNonzeros),
            Family.of("24.8", "sorts", ALL, SortingCases::sorts).ordering(),
            Family.large("24.8", "sorts of longer axes", NUMBERS, SortingCases::longerSorts),
            Family.of("24.9", "searchSorted", ALL, SortingCases::searches),
            Family.of("24.9", "isIn", ALL, SortingCases::membership).needs(BOOL),
            Family.of("24.9", "unique", ALL, SortingCases::unique),
            Family.large("24.9", "long searches", List.of(FLOAT32), SortingCases::longSearches)
                .needs(BOOL))
        .map(family -> family.needs(INT64));
  }

  private static Dense withTies(Cases c, int... dims) {
    return c.sprinkled(c.tied(dims), 6, NAN, -NAN, INF, -INF);
  }

  private static void nonzero(Cases c) {
    Dense x = c.vector(0, 3, -0.0, -1, 0, 1).reshape(2, 3);
    c.gives(Dense.integers(INT64, 0, 1, 1, 1, 0, 2).reshape(2, 3), NONZERO, x);
    c.add(NONZERO, c.edges());
    c.add(NONZERO, c.tied(c.alternating(0)));
    c.add(NONZERO, c.filled(0, 2, 3));
    c.add(NONZERO, c.values(2, 0));
    c.refused(NONZERO, c.values());
  }

  private static void manyNonzeros(Cases c) {
    Dense x = c.sprinkled(c.filled(0, Cases.ROWS, Cases.COLUMNS), 20, 1, NAN);
    c.add(NONZERO, x);
    c.add(Reduction.COUNT_NONZERO.overAll(), x);
  }

  private static void sorts(Cases c) {
    if (c.dtype().isFloat()) {
      Dense x = c.vector(2, NAN, 0, -0.0, 2, -1);
      c.gives(Expected.exact(c.vector(-1, 0, -0.0, 2, 2, NAN)), SortingOps.sort(0), x);
      c.gives(Expected.exact(c.vector(NAN, 2, 2, 0, -0.0, -1)), SortingOps.sortDescending(0), x);
      c.gives(Dense.integers(INT64, 1, 0, 4, 2, 3, 5), SortingOps.argsortDescending(0), x);
    }
    for (IntFunction<Op> sort : SORTS) {
      c.add(sort.apply(1), withTies(c, 2, 19, 3));
      c.add(sort.apply(-1), withTies(c, c.alternating(0)));
      c.add(sort.apply(0), c.edges());
      c.add(sort.apply(0), c.values(0, 3));
      c.refused(sort.apply(2), c.values(2, 3));
    }
  }

  /** The host compares fewer than 64 keys, and sorts more by their digits. */
  private static void longerSorts(Cases c) {
    for (Dense x :
        List.of(
            c.values(2, 63),
            c.values(2, 64),
            withTies(c, 2, 300),
            c.filled(1, 70),
            Movement.tile(c.edges(), 9),
            c.values(2500))) {
      c.add(SortingOps.argsortDescending(-1), x);
      c.add(SortingOps.sort(-1), x);
    }
  }

  private static void searches(Cases c) {
    Op left = SortingOps.searchSorted(Side.LEFT);
    if (c.dtype().isFloat()) {
      Dense sorted = c.vector(-0.0, 0, 2, 2, INF, NAN);
      Dense values = c.vector(-1, 0, 2, 3, NAN);
      c.gives(Dense.integers(INT64, 0, 0, 2, 4, 5), left, sorted, values);
      c.gives(
          Dense.integers(INT64, 0, 2, 4, 4, 6),
          SortingOps.searchSorted(Side.RIGHT),
          sorted,
          values);
    }
    for (Side side : Side.values()) {
      Op search = SortingOps.searchSorted(side);
      c.add(search, ascending(c.edges()), c.edges());
      c.add(search, ascending(withTies(c, 2, 3, 10)), withTies(c, 2, 3, 4));
    }
    c.add(left, ascending(c.values(7)), c.values(c.alternating(0)));
    c.add(left, ascending(c.values(7)), c.values());
    c.add(left, c.values(0), c.values(2));
    c.add(left, c.values(1), c.values(0, 2));
    c.refused(left, c.values(), c.values(2));
    c.refused(left, c.values(2, 1), c.values(3, 1));
    c.refused(left, c.values(2, 1), c.values(2));
  }

  private static Dense ascending(Dense x) {
    return SortingOps.sorted(x, false, -1);
  }

  private static void membership(Cases c) {
    if (c.dtype().isFloat()) {
      c.gives(
          Dense.vector(BOOL, 1, 0, 0, 1),
          IS_IN,
          c.vector(0, NAN, 2, INF),
          c.vector(NAN, INF, -0.0));
    }
    Dense edges = c.edges();
    c.add(IS_IN, edges, edges);
    c.add(IS_IN, edges, Movement.slice(edges, 0, 1, edges.size(), 2));
    c.add(IS_IN, c.tied(3, 4), c.tied(2, 1));
    c.add(IS_IN, c.tied(3), c.scalar(1));
    c.add(IS_IN, c.values(), c.values(0));
    c.add(IS_IN, c.values(0, 2), edges);
  }

  private static void unique(Cases c) {
    if (c.dtype().isFloat()) {
      Dense x = c.vector(2, NAN, -0.0, 0, 2, NAN).reshape(2, 3);
      c.gives(Expected.exact(c.vector(-0.0, 2, NAN, NAN)), SortingOps.UNIQUE_VALUES, x);
      c.gives(Dense.integers(INT64, 2, 0, 1, 5), SortingOps.UNIQUE_INDICES, x);
      c.gives(Dense.integers(INT64, 1, 2, 0, 0, 1, 3).reshape(2, 3), SortingOps.UNIQUE_INVERSE, x);
      c.gives(Dense.integers(INT64, 2, 2, 1, 1), SortingOps.UNIQUE_COUNTS, x);
    }
    for (Dense x : List.of(Movement.tile(c.edges(), 2, 1), c.values(), c.values(0, 2))) {
      SortingOps.UNIQUE.forEach(part -> c.add(part, x));
    }
  }

  /** The host reads a whole row for many values, and only the elements that it needs for few. */
  private static void longSearches(Cases c) {
    Dense sorted = Dense.ofReals(c.dtype(), Dims.of(2, 4000), i -> Math.floor(i / 3.0));
    for (Side side : Side.values()) {
      for (int count : new int[] {2, 3}) {
        Dense values = Dense.ofReals(c.dtype(), Dims.of(2, count), i -> 500.0 * i);
        c.add(SortingOps.searchSorted(side), sorted, values);
      }
    }
    Dense many = withTies(c, 4500);
    c.add(SortingOps.searchSorted(Side.RIGHT), c.vector(-1, 0, 0, 2), many);
    c.add(IS_IN, many, c.vector(2, 0, NAN));
    SortingOps.UNIQUE.forEach(part -> c.add(part, withTies(c, 300)));
  }
}

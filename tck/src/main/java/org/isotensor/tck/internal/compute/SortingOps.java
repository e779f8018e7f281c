package org.isotensor.tck.internal.compute;

import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.isotensor.Scope;
import org.isotensor.Side;
import org.isotensor.Tensor;
import org.isotensor.Unique;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Expected;
import org.isotensor.tck.internal.compute.reference.Indexing;
import org.isotensor.tck.internal.compute.reference.Reductions;
import org.isotensor.tck.internal.compute.reference.Searches;

/** The sorts, searches and sets of {@link Tensor}, each paired with its reference. */
final class SortingOps {
  static final Op IS_IN =
      Op.ofTwo(
          "isIn", Tensor::isIn, (x, candidates) -> Expected.copy(Searches.isIn(x, candidates)));

  /** Gives the vectors of all axes as the rows of one matrix. */
  static final Op NONZERO =
      Op.copying("nonzero", scoped(x -> x.backend().stack(x.nonzero(), 0)), Searches::nonzero);

  static final Op UNIQUE_VALUES = unique("values", Unique::values, Searches::uniqueValues);
  static final Op UNIQUE_INDICES = unique("indices", Unique::indices, Searches::uniqueIndices);
  static final Op UNIQUE_INVERSE = unique("inverse", Unique::inverse, Searches::uniqueInverse);
  static final Op UNIQUE_COUNTS = unique("counts", Unique::counts, Searches::uniqueCounts);
  static final List<Op> UNIQUE =
      List.of(UNIQUE_VALUES, UNIQUE_INDICES, UNIQUE_INVERSE, UNIQUE_COUNTS);

  private SortingOps() {}

  static Op sort(int axis) {
    return Op.copying("sort", x -> x.sort(axis), x -> sorted(x, false, axis)).given(axis);
  }

  static Op sortDescending(int axis) {
    return Op.copying("sortDescending", x -> x.sortDescending(axis), x -> sorted(x, true, axis))
        .given(axis);
  }

  static Op argsortDescending(int axis) {
    return Op.copying(
            "argsortDescending",
            x -> x.argsortDescending(axis),
            x -> Reductions.argsort(x, true, x.dim(axis), axis))
        .given(axis);
  }

  static Dense sorted(Dense x, boolean descending, int axis) {
    return Indexing.takeAlongAxis(x, Reductions.argsort(x, descending, x.dim(axis), axis), axis);
  }

  static Op searchSorted(Side side) {
    return Op.ofTwo(
            "searchSorted",
            (sorted, values) -> sorted.searchSorted(values, side),
            (sorted, values) -> Expected.copy(Searches.searchSorted(sorted, values, side)))
        .given(side);
  }

  private static Op unique(
      String name, Function<Unique, Tensor> part, UnaryOperator<Dense> reference) {
    return Op.copying("unique", scoped(x -> part.apply(x.unique())), reference).given(name);
  }

  private static UnaryOperator<Tensor> scoped(UnaryOperator<Tensor> call) {
    return x -> {
      try (Scope scope = x.backend().scope()) {
        return scope.keep(call.apply(x));
      }
    };
  }
}

package org.isotensor.tck.internal.arithmetic;

import static org.isotensor.DType.BOOL;
import static org.isotensor.DType.INT64;
import static org.isotensor.tck.internal.arithmetic.BasicRecipes.ofOne;

import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Indexing;
import org.isotensor.tck.internal.compute.reference.Reductions;

/** Extremes and sorting, among the values that only exact comparisons tell apart. */
final class ExtremeRecipes {
  private ExtremeRecipes() {}

  static Stream<Recipe> all() {
    Function<Draws, Plain> rows = d -> tied(d, 60, 3);
    Function<Draws, Plain> columns = d -> tied(d, 3, 60);
    Function<Draws, Plain> longRows = ExtremeRecipes::longRows;
    return Stream.of(
        extreme("max", "short rows", rows, x -> x.max(1), 1),
        extreme("min", "short rows", rows, x -> x.min(1), 1),
        extreme("max", "long rows", longRows, x -> x.max(1), 1),
        extreme("min", "long rows", longRows.andThen(Plain::neg), x -> x.min(1), 1),
        extreme("maxKeepDims", "columns", columns, x -> x.maxKeepDims(0), 0),
        extreme("minKeepDims", "columns", columns, x -> x.minKeepDims(0), 0),
        indices("argmax", rows, x -> x.argmax(1), x -> Reductions.argExtreme(x, true, 1)),
        indices("argmin", columns, x -> x.argmin(0), x -> Reductions.argExtreme(x, false, 0)),
        indices("argsort", columns, x -> x.argsort(1), x -> Reductions.argsort(x, false, 60, 1)),
        topK("a few", 12),
        topK("most", 40));
  }

  private static Plain tied(Draws d, int... dims) {
    double least = d.least();
    return d.among(
        new double[] {-1, -2 * least, -least, -0.0, -0.0, 0, 0, least, 2 * least, Double.NaN},
        dims);
  }

  /** Returns rows whose largest element is −0, or a rare 0. */
  private static Plain longRows(Draws d) {
    Plain rare = d.between(0, 50, 12, 41);
    return d.among(new double[] {-d.least(), -0.0}, 12, 41).zip(rare, (x, u) -> u < 1 ? 0 : x);
  }

  private static Recipe extreme(
      String name,
      String variant,
      Function<Draws, Plain> operand,
      UnaryOperator<Tensor> call,
      int axis) {
    UnaryOperator<Plain> kept =
        x -> name.startsWith("max") ? Sums.maxKeepDims(x, axis) : Sums.minKeepDims(x, axis);
    return ofOne(
            name,
            variant,
            operand,
            call,
            x -> name.endsWith("KeepDims") ? kept.apply(x) : Sums.withoutAxes(kept.apply(x), axis),
            (g, x, y) -> {
              Plain ties = x.test(kept.apply(x), (a, best) -> a == best || Double.isNaN(a));
              Plain n = Sums.sumKeepDims(ties.cast(x.dtype()), axis);
              return ties.where(g.reshape(n.dims()).div(n), g.scalar(0));
            })
        .needs(BOOL);
  }

  private static Recipe indices(
      String name,
      Function<Draws, Plain> operand,
      UnaryOperator<Tensor> call,
      UnaryOperator<Dense> result) {
    return ofOne(name, "ties", operand, call, x -> x.moved(result)).needs(INT64);
  }

  private static Recipe topK(String variant, int k) {
    return ofOne(
            "topK",
            variant,
            d -> tied(d, 3, 60),
            x -> x.topK(k, 1).values(),
            x -> takeTop(x, x, k),
            (g, x, y) -> Sums.addAt(x.filled(0), takeTop(x.positions(), x, k), g))
        .needs(INT64);
  }

  private static Plain takeTop(Plain source, Plain keys, int k) {
    Dense indices = Reductions.argsort(keys.dense(), true, k, 1);
    return source.moved(x -> Indexing.takeAlongAxis(x, indices, 1));
  }
}

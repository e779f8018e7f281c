package org.isotensor.tck.internal.arithmetic;

import static org.isotensor.DType.BOOL;
import static org.isotensor.DType.INT64;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.isotensor.Side;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Expected;
import org.isotensor.tck.internal.compute.reference.Reductions;
import org.isotensor.tck.internal.compute.reference.Searches;
import org.isotensor.tck.internal.compute.reference.Statistics;

/** The operations that only compare floats, which must tell subnormals from zero and each other. */
final class SortingRecipes {
  private SortingRecipes() {}

  static Stream<Recipe> all() {
    return Stream.of(
            Stream.of(
                picking("sort", x -> x.sort(0), SortingRecipes::ascending),
                picking("sortDescending", x -> x.sortDescending(0), SortingRecipes::descending),
                picking("unique", x -> x.unique().values(), Searches::uniqueIndices),
                ofOne("argsortDescending", x -> x.argsortDescending(0), SortingRecipes::descending),
                ofOne("nonzero", x -> x.nonzero().get(0), x -> flat(Searches.nonzero(x))),
                ofTwo("isIn", Tensor::isIn, Searches::isIn),
                ofTwo(
                    "searchSorted",
                    (x, values) -> x.sort(0).searchSorted(values, Side.RIGHT),
                    (x, values) -> Searches.searchSorted(x, values, Side.RIGHT))),
            truths("all", Tensor::all, Tensor::allKeepDims, Statistics::all),
            truths("any", Tensor::any, Tensor::anyKeepDims, Statistics::any),
            truths(
                "countNonzero",
                Tensor::countNonzero,
                Tensor::countNonzeroKeepDims,
                Statistics::countNonzero))
        .flatMap(some -> some)
        .map(recipe -> recipe.needs(BOOL, INT64));
  }

  private static Plain operand(Draws draws) {
    return Plain.concat(List.of(draws.awkward(40), draws.tiny(40)), 0);
  }

  private static Recipe ofOne(
      String name, UnaryOperator<Tensor> call, UnaryOperator<Dense> result) {
    return Recipe.of(
        name,
        "awkward",
        draws -> List.of(operand(draws)),
        t -> call.apply(t.get(0)),
        x -> x.get(0).moved(result));
  }

  private static Recipe ofTwo(
      String name, BinaryOperator<Tensor> call, BinaryOperator<Dense> result) {
    return Recipe.of(
        name,
        "awkward",
        draws -> List.of(operand(draws), operand(draws)),
        t -> call.apply(t.get(0), t.get(1)),
        x -> new Plain(result.apply(x.get(0).dense(), x.get(1).dense())));
  }

  /** For an operation that gathers from its operand. */
  private static Recipe picking(
      String name, UnaryOperator<Tensor> call, UnaryOperator<Dense> indices) {
    return ofOne(name, call, x -> new Plain(x).gather(new Plain(indices.apply(x)), 0).dense())
        .withGradients(
            (g, x, y) -> List.of(Sums.addAt(x.get(0).filled(0), x.get(0).moved(indices), g)));
  }

  private static Stream<Recipe> truths(
      String name,
      BiFunction<Tensor, int[], Tensor> dropping,
      BiFunction<Tensor, int[], Tensor> keeping,
      BiFunction<Dense, int[], Expected> reference) {
    int[] last = {1};
    UnaryOperator<Dense> ofPairs = x -> reference.apply(x.reshape(x.size() / 2, 2), last).values();
    return Stream.of(
        ofOne(name, x -> dropping.apply(x.reshape(-1, 2), last), ofPairs),
        ofOne(
            name + "KeepDims",
            x -> keeping.apply(x.reshape(-1, 2), last),
            x -> ofPairs.apply(x).reshape(x.size() / 2, 1)));
  }

  private static Dense ascending(Dense x) {
    return Reductions.argsort(x, false, x.size(), 0);
  }

  private static Dense descending(Dense x) {
    return Reductions.argsort(x, true, x.size(), 0);
  }

  private static Dense flat(Dense x) {
    return x.reshape(x.size());
  }
}

package org.isotensor.tck.internal.arithmetic;

import static org.isotensor.tck.internal.arithmetic.BasicRecipes.ofTwo;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.compute.reference.Dims;

/** Products, with more than one chain in the result or in a gradient. */
final class ProductRecipes {
  private ProductRecipes() {}

  static Stream<Recipe> all() {
    return Stream.of(
        matmul("whole tiles and a rest", Dims.of(13, 21), Dims.of(21, 35)),
        matmul("three chains", Dims.of(3, 520), Dims.of(520, 2)),
        matmul("many rows", Dims.of(270, 3), Dims.of(3, 2)),
        matmul("many columns", Dims.of(2, 3), Dims.of(3, 270)),
        matmul("two vectors", Dims.of(300), Dims.of(300)),
        matmul("a vector and a batch", Dims.of(5), Dims.of(6, 5, 7)),
        matmul("a batch and a vector", Dims.of(3, 90, 4), Dims.of(4)),
        matmul("equal batches", Dims.of(2, 2, 4, 5), Dims.of(2, 2, 5, 6)),
        matmul("a batch of rows", Dims.of(3, 90, 3), Dims.of(3, 2)),
        matmul("a matrix that is just small enough to share", Dims.of(6, 6), Dims.of(5, 6, 3)),
        matmul("a matrix that is just too large to share", Dims.of(7, 6), Dims.of(5, 6, 3)),
        matmul("batches that cross", Dims.of(3, 1, 2, 4), Dims.of(5, 4, 3)),
        matmul("batches that cross in large matrices", Dims.of(1, 3, 4, 8), Dims.of(5, 1, 8, 2)),
        matmul("an outer axis of a alone", Dims.of(4, 2, 3, 5), Dims.of(2, 5, 3)),
        matmul("an outer axis of b alone", Dims.of(2, 3, 5), Dims.of(4, 2, 5, 3)),
        matmul("subnormals", d -> List.of(d.tiny(7, 9), d.floats(9, 20))),
        matmul("terms that underflow to either zero", d -> List.of(d.tiny(7, 2), d.tiny(2, 20))),
        matmul(
            "special values",
            d -> List.of(d.awkward(20).reshape(20, 1), d.awkward(20).reshape(1, 20))),
        linear("one row", Dims.of(530), 9),
        linear("a batch", Dims.of(3, 90, 4), 3),
        ofTwo(
                "linear",
                "without a bias",
                d -> List.of(d.floats(7, 9), d.floats(20, 9)),
                Tensor::linear,
                (x, weights) -> Sums.matmul(x, weights.swapped()))
            .withGradients((g, p, y) -> sharesOfLinear(g, p).subList(0, 2)));
  }

  private static Recipe matmul(String variant, int[] a, int[] b) {
    return matmul(variant, d -> List.of(d.floats(a), d.floats(b)));
  }

  static Recipe matmul(String variant, Function<Draws, List<Plain>> operands) {
    return ofTwo("matmul", variant, operands, Tensor::matmul, Sums::matmul)
        .withGradients((g, p, y) -> ProductShares.of(g, p.get(0), p.get(1)));
  }

  private static Recipe linear(String variant, int[] x, int out) {
    return linear(
        variant, d -> List.of(d.floats(x), d.floats(out, x[x.length - 1]), d.floats(out)));
  }

  static Recipe linear(String variant, Function<Draws, List<Plain>> operands) {
    return Recipe.of(
            "linear",
            variant,
            operands,
            t -> t.get(0).linear(t.get(1), t.get(2)),
            p -> Sums.matmul(p.get(0), p.get(1).swapped()).add(p.get(2)))
        .withGradients((g, p, y) -> sharesOfLinear(g, p));
  }

  private static List<Plain> sharesOfLinear(Plain g, List<Plain> operands) {
    Plain weights = operands.get(1);
    return List.of(
        Sums.matmul(g, weights),
        new Shares(weights).addRowsOfLinear(operands.get(0), g).total(),
        Sums.sumTo(g, weights.dim(0)));
  }
}

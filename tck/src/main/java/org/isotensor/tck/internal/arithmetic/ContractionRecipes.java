package org.isotensor.tck.internal.arithmetic;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.compute.reference.Dims;

/** The steps that docs/arrays/contraction.md gives for some equations, worked out one by one. */
final class ContractionRecipes {
  /** A value, and how its gradient gives those of the operands that it was made of, in order. */
  private record Step(Plain value, Function<Plain, List<Plain>> back) {
    static Step of(Plain operand) {
      return new Step(operand, List::of);
    }

    Step reshape(int... dims) {
      return new Step(value.reshape(dims), g -> back.apply(g.reshape(value.dims())));
    }

    Step transpose(int... order) {
      int[] inverse = new int[order.length];
      for (int axis = 0; axis < order.length; axis++) {
        inverse[order[axis]] = axis;
      }
      return new Step(value.transpose(order), g -> back.apply(g.transpose(inverse)));
    }

    /** Takes the diagonal of the first two axes, as a gather does. */
    Step diagonal() {
      int n = value.dim(0);
      int inner = value.size() / n / n;
      Plain positions =
          Plain.of(value.dtype(), Dims.of(n, inner), i -> i / inner * (n + 1) * inner + i % inner);
      return new Step(
          positions.map(at -> value.at((int) at)),
          g -> back.apply(Sums.addAt(value.filled(0), positions, g)));
    }

    Step sumOfRows() {
      return new Step(
          Sums.sum(value, 1), g -> back.apply(g.reshape(g.size(), 1).broadcastTo(value.dims())));
    }

    Step times(Step other) {
      return new Step(
          Sums.matmul(value, other.value),
          g -> backToBoth(other, ProductShares.of(g, value, other.value)));
    }

    Step mul(Step other) {
      return new Step(
          value.mul(other.value),
          g -> backToBoth(other, List.of(g.mul(other.value), g.mul(value))));
    }

    private List<Plain> backToBoth(Step other, List<Plain> shares) {
      return Stream.concat(
              back.apply(Sums.sumTo(shares.get(0), value.dims())).stream(),
              other.back.apply(Sums.sumTo(shares.get(1), other.value.dims())).stream())
          .toList();
    }
  }

  private ContractionRecipes() {}

  static Stream<Recipe> all() {
    return Stream.of(einsums(), dots(), ScatterRecipes.all()).flatMap(some -> some);
  }

  private static Stream<Recipe> einsums() {
    return Stream.of(
        einsum(
            "bqhd,bkhd->bhqk",
            d -> List.of(d.floats(2, 3, 2, 260), d.floats(2, 2, 2, 260)),
            x -> x.get(0).transpose(0, 2, 1, 3).times(x.get(1).transpose(0, 2, 3, 1))),
        einsum(
            "oji,bij->bo",
            d -> List.of(d.floats(3, 20, 15), d.tiny(4, 15, 20)),
            x ->
                x.get(0)
                    .reshape(3, 300)
                    .times(x.get(1).transpose(2, 1, 0).reshape(300, 4))
                    .transpose(1, 0)),
        einsum(
            "oc,bcx->box",
            d -> List.of(d.floats(3, 5), d.floats(3, 5, 4)),
            x -> x.get(0).times(x.get(1))),
        einsum(
            "ij,jk,k->i",
            d -> List.of(d.floats(3, 4), d.floats(4, 5), d.floats(5)),
            x -> x.get(0).times(x.get(1).times(x.get(2).reshape(5, 1))).reshape(3)),
        // All three orders take as many multiplications.
        einsum(
            "i,i,i->i",
            d -> List.of(d.awkward(40), d.floats(40), d.floats(40)),
            x -> x.get(0).mul(x.get(1)).mul(x.get(2))),
        einsum(
            "ab,bc,cd,de,ef,fg",
            d ->
                List.of(
                    d.floats(4, 5),
                    d.floats(5, 3),
                    d.floats(3, 7),
                    d.floats(7, 2),
                    d.floats(2, 6),
                    d.floats(6, 3)),
            x ->
                x.get(0)
                    .times(x.get(1).times(x.get(2).times(x.get(3))))
                    .times(x.get(4).times(x.get(5)))),
        einsum(
            "iijk,l->il",
            d -> List.of(d.floats(2, 2, 13, 20), d.tiny(9)),
            x -> x.get(0).diagonal().sumOfRows().reshape(2, 1).mul(x.get(1))));
  }

  private static Stream<Recipe> dots() {
    return Stream.of(
        recipe(
            "tensordot",
            "axes out of order",
            d -> List.of(d.floats(13, 3, 20), d.floats(20, 13, 2)),
            t -> t.get(0).tensordot(t.get(1), Dims.of(2, 0), Dims.of(0, 1)),
            x ->
                x.get(0)
                    .transpose(1, 0, 2)
                    .reshape(3, 260)
                    .times(x.get(1).transpose(1, 0, 2).reshape(260, 2))),
        recipe(
            "vecdot",
            "long rows",
            d -> List.of(d.floats(9, 260), d.floats(9, 260)),
            t -> t.get(0).vecdot(t.get(1), -1),
            x -> x.get(0).reshape(9, 1, 260).times(x.get(1).reshape(9, 260, 1)).reshape(9)),
        recipe(
            "vecdot",
            "long columns",
            d -> List.of(d.floats(260, 5), d.tiny(260, 5)),
            t -> t.get(0).vecdot(t.get(1), 0),
            x ->
                x.get(0)
                    .transpose(1, 0)
                    .reshape(5, 1, 260)
                    .times(x.get(1).transpose(1, 0).reshape(5, 260, 1))
                    .reshape(5)),
        recipe(
            "vecdot",
            "special values",
            d -> List.of(d.awkward(40).reshape(40, 1), d.tiny(40, 1)),
            t -> t.get(0).vecdot(t.get(1), 1),
            x -> x.get(0).reshape(40, 1, 1).times(x.get(1).reshape(40, 1, 1)).reshape(40)));
  }

  private static Recipe einsum(
      String equation, Function<Draws, List<Plain>> operands, Function<List<Step>, Step> steps) {
    return recipe(
        "einsum",
        equation,
        operands,
        t -> t.get(0).backend().einsum(equation, t.toArray(Tensor[]::new)),
        steps);
  }

  private static Recipe recipe(
      String operation,
      String variant,
      Function<Draws, List<Plain>> operands,
      Function<List<Tensor>, Tensor> call,
      Function<List<Step>, Step> steps) {
    Function<List<Plain>, Step> last = x -> steps.apply(x.stream().map(Step::of).toList());
    return Recipe.of(operation, variant, operands, call, x -> last.apply(x).value())
        .withGradients((g, x, y) -> last.apply(x).back().apply(g));
  }
}

package org.isotensor.tck.internal.arithmetic;

import static org.isotensor.DType.INT32;
import static org.isotensor.tck.internal.arithmetic.BasicRecipes.ofTwo;
import static org.isotensor.tck.internal.arithmetic.Use.dividedByItself;
import static org.isotensor.tck.internal.arithmetic.Use.each;
import static org.isotensor.tck.internal.arithmetic.Use.gather;
import static org.isotensor.tck.internal.arithmetic.Use.linear;
import static org.isotensor.tck.internal.arithmetic.Use.matmul;
import static org.isotensor.tck.internal.arithmetic.Use.scaled;
import static org.isotensor.tck.internal.arithmetic.Use.slice;

import java.util.List;
import java.util.stream.Stream;
import org.isotensor.Backend;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.isotensor.Variable;

/** Tensors that are used many times, which freezes the order in which a backward pass adds. */
final class BackwardRecipes {
  private static final int STEPS = 7;

  /** Those of one step of training, each on a read of its own. */
  private static final List<Use> READS = List.of(scaled(0.3), gather(0, 1, 4, 1), scaled(1.7));

  private static final Use OVERLAPPING =
      each(slice(0, 0, 4), scaled(0.3), slice(0, 1, 5), gather(0, 2, 3, 2));

  private BackwardRecipes() {}

  static Stream<Recipe> all() {
    return Stream.of(
            entries(),
            ofUsersFunctions(),
            zeros(),
            Stream.concat(rows(), Stream.of(recurrence(), training())).map(Recipe::notNarrow))
        .flatMap(recipes -> recipes);
  }

  /** The pieces of a tensor of 12 rows settle when they have 12 rows. */
  private static Stream<Recipe> entries() {
    return Stream.of(
        uses("dense shares", scaled(0.3), dividedByItself(), scaled(1.7), scaled(-0.9)),
        uses("pieces that wait", scaled(1.1), OVERLAPPING, scaled(0.7)),
        uses("pieces that just settle", scaled(1.1), slice(0, 2, 3), OVERLAPPING, scaled(0.7)),
        uses(
            "pieces of two kinds",
            slice(1, 0, 2),
            slice(0, 0, 6, 2),
            gather(1, 1, 0),
            slice(0, 1, 3),
            scaled(0.7)),
        uses("through a reshaping", scaled(1.1), OVERLAPPING.ofReshaped(24, 4), slice(0, 0, 2)));
  }

  private static Stream<Recipe> ofUsersFunctions() {
    return Stream.of(
        each(scaled(1.1), OVERLAPPING.recomputed(), slice(0, 0, 2), scaled(0.7))
            .recipe("recompute", "among other uses", 12, 8),
        each(Use.custom(0.3, 1.7, -0.9), scaled(0.7))
            .recipe("customGradient", "of one tensor three times", 12, 8)
            .notNarrow(),
        Use.secondOfTwoCustom().recipe("customGradients", "with an unused result", 12, 8));
  }

  /** Whether rows are few or many decides the route, but not the sign of a zero. */
  private static Stream<Recipe> zeros() {
    return Stream.of(
        uses("zeros of separate slices", slice(0, 1, 3).zeroed(), slice(0, 5, 9).zeroed()),
        uses("zeros of overlapping slices", slice(0, 1, 6).zeroed(), slice(0, 5, 9).zeroed()),
        uses("zeros of a slice with a step", slice(0, 1, 9, 2).zeroed()),
        uses("zeros of one entry with a step", slice(0, 1, 2, 2).zeroed()),
        uses("zeros beside one row", scaled(0), slice(0, 3, 4).zeroed()),
        uses("zeros beside many rows", scaled(0), slice(0, 3, 9).zeroed()));
  }

  private static Stream<Recipe> rows() {
    return Stream.of(
        uses(
            "rows of two kinds",
            matmul(3),
            linear(1),
            scaled(0.7),
            matmul(1),
            linear(2),
            matmul(2)),
        uses("a transposed view", each(matmul(2), matmul(1), matmul(3)).ofTransposed(), linear(1)),
        uses(
            "a transposed view that is copied between its uses",
            each(matmul(2), matmul(1), matmul(3).afterACopy()).ofTransposed(),
            linear(1)));
  }

  private static Recipe uses(String variant, Use... uses) {
    return each(uses).recipe("tape", variant, 12, 8);
  }

  private static Recipe recurrence() {
    return ofTwo(
            "tape",
            "a recurrent layer",
            d -> List.of(d.floats(2, 12), d.between(-0.4, 0.4, 12, 12)),
            (x, weights) ->
                Stream.iterate(x, h -> h.linear(weights).tanh())
                    .limit(STEPS + 1)
                    .toList()
                    .get(STEPS),
            (x, weights) -> states(x, weights).get(STEPS))
        .withGradients(
            (upstream, p, y) -> {
              List<Plain> states = states(p.get(0), p.get(1));
              Shares ofWeights = new Shares(p.get(1));
              Plain g = upstream;
              for (int step = STEPS; step > 0; step--) {
                Plain h = states.get(step);
                Plain ofProduct = g.mul(h.rsub(1).mul(h.add(1)));
                ofWeights.addRowsOfLinear(states.get(step - 1), ofProduct);
                g = Sums.matmul(ofProduct, p.get(1));
              }
              return List.of(g, ofWeights.total());
            });
  }

  private static List<Plain> states(Plain x, Plain weights) {
    return Stream.iterate(x, h -> Functions.tanh(Sums.matmul(h, weights.swapped())))
        .limit(STEPS + 1)
        .toList();
  }

  /** Accumulates gradients of half the sum of squares, and updates the variable in both ways. */
  private static Recipe training() {
    return Recipe.onBackend(
            "createVariable",
            "steps of training",
            d -> List.of(d.floats(40, 8), d.indices(2, 4), d.floats(4, 8)),
            BackwardRecipes::train,
            BackwardRecipes::trainPlainly)
        .flat()
        .needs(INT32);
  }

  private static Tensor train(Backend k, List<Tensor> operands) {
    try (Variable weights = k.createVariable(operands.get(0))) {
      for (int step = 0; step < 3; step++) {
        try (Tape tape = k.tape()) {
          Tensor y =
              k.concat(READS.stream().map(use -> use.call().apply(weights.value())).toList(), 0);
          tape.backward(y, y);
        }
        weights.assignAdd(weights.gradient().mul(-0.1));
        weights.scatterAdd(operands.get(1), operands.get(2), 0);
      }
      return weights.value().stopGradient();
    }
  }

  private static Plain trainPlainly(List<Plain> operands) {
    Plain weights = operands.get(0);
    Shares accumulated = new Shares(weights);
    for (int step = 0; step < 3; step++) {
      Shares pass = new Shares(weights);
      for (int i = READS.size() - 1; i >= 0; i--) {
        pass.addAll(READS.get(i).shares(weights, READS.get(i).result().apply(weights)));
      }
      weights = weights.add(accumulated.add(pass.total()).total().mul(-0.1));
      weights = Sums.scatterAdd(weights, operands.get(1), operands.get(2), 0);
    }
    return weights;
  }
}

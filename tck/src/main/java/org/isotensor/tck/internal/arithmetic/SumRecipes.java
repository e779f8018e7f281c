package org.isotensor.tck.internal.arithmetic;

import static org.isotensor.DType.BOOL;
import static org.isotensor.tck.internal.arithmetic.BasicRecipes.ofOne;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.isotensor.Tensor;

/** Sums, means, running sums and what is made of them, on each side of a block's length. */
final class SumRecipes {
  private static final double[] ZEROS = {-0.0, -0.0, -0.0, 0};
  private static final double[] MASK = {0, 0, 0, -100, Double.NEGATIVE_INFINITY};

  /** So many copies of 301 terms make more than 256 blocks. */
  private static final int COPIES = 221;

  private SumRecipes() {}

  static Stream<Recipe> all() {
    return Stream.of(
            sums(),
            softmaxes("short rows", d -> d.floats(7, 5).mul(10), -1),
            softmaxes("long rows with a mask", d -> d.floats(2, 530).add(d.among(MASK, 530)), 1),
            softmaxes("columns", d -> d.floats(2, 260, 2), 1),
            softmaxes("special values", d -> d.awkward(40).reshape(20, 2), 1),
            Stream.of(
                cumsum("rows", d -> d.floats(2, 300), 1),
                cumsum("columns", d -> d.spread(-20, 20, 40, 3), 0),
                cumsum("subnormals and zeros", d -> d.tiny(30, 4), 1),
                l2Normalize()))
        .flatMap(recipes -> recipes);
  }

  private static Stream<Recipe> sums() {
    return Stream.of(
        sum("short rows", d -> d.floats(20, 13), 1),
        sum("rows of one block", d -> d.floats(6, 100), -1),
        sum("rows of several blocks", d -> d.floats(3, 600), 1),
        sum("columns of several blocks", d -> d.floats(530, 3), 0),
        sum("many small matrices", d -> d.floats(130, 5, 2), 1),
        sum("neighbouring axes", d -> d.floats(3, 11, 29), 2, 1),
        sum("separate axes", d -> d.floats(5, 3, 37), 0, 2),
        sum("axes around one of length 1", d -> d.floats(4, 9, 1, 13), 1, 3),
        sum("subnormals", d -> d.tiny(5, 40), 1),
        sum("zeros", d -> d.among(ZEROS, 2, 20), 0),
        sum("one zero", d -> d.among(ZEROS, 20, 1), 1),
        sum("no terms", d -> d.floats(3, 0), 1),
        ofOne(
            "sum",
            "three levels of blocks",
            d -> d.floats(301),
            x -> x.tile(COPIES).sum(),
            x -> Sums.sumAll(x.broadcastTo(COPIES, x.size())),
            (g, x, y) -> Sums.sumAll(g.broadcastTo(COPIES)).broadcastTo(x.dims())),
        ofOne(
            "sumKeepDims",
            "a middle axis",
            d -> d.floats(2, 50, 3),
            x -> x.sumKeepDims(1),
            x -> Sums.sumKeepDims(x, 1),
            (g, x, y) -> g.broadcastTo(x.dims())),
        ofOne(
            "mean",
            "everything",
            d -> d.floats(7, 41),
            Tensor::mean,
            x -> Sums.sumAll(x).div(x.size()),
            (g, x, y) -> g.div(x.size()).broadcastTo(x.dims())),
        ofOne(
            "meanKeepDims",
            "separate axes",
            d -> d.floats(3, 20, 7),
            x -> x.meanKeepDims(0, 2),
            x -> Sums.sumKeepDims(x, 0, 2).div(21),
            (g, x, y) -> g.div(21).broadcastTo(x.dims())));
  }

  private static Recipe sum(String variant, Function<Draws, Plain> operand, int... axes) {
    return ofOne(
        "sum",
        variant,
        operand,
        x -> x.sum(axes),
        x -> Sums.sum(x, axes),
        (g, x, y) -> g.reshape(Sums.sumKeepDims(x, axes).dims()).broadcastTo(x.dims()));
  }

  private static Recipe cumsum(String variant, Function<Draws, Plain> operand, int axis) {
    return ofOne(
        "cumsum",
        variant,
        operand,
        x -> x.cumsum(axis),
        x -> Sums.cumsum(x, axis),
        (g, x, y) -> Sums.cumsum(g.flip(axis), axis).flip(axis));
  }

  private static Stream<Recipe> softmaxes(
      String variant, Function<Draws, Plain> operand, int axis) {
    return Stream.of(
        ofOne(
            "softmax",
            variant,
            operand,
            x -> x.softmax(axis),
            x -> Sums.softmax(x, axis),
            (g, x, y) -> Sums.softmaxGradient(g, y, axis)),
        ofOne(
            "logSoftmax",
            variant,
            operand,
            x -> x.logSoftmax(axis),
            x -> Sums.logSoftmax(x, axis),
            (g, x, y) -> Sums.logSoftmaxGradient(g, y, axis)));
  }

  private static Recipe l2Normalize() {
    return ofOne(
            "l2Normalize",
            "ordinary and tiny rows",
            d -> Plain.concat(List.of(d.floats(2, 270), d.spread(-30, -26, 1, 270)), 0),
            x -> x.l2Normalize(1),
            x -> x.div(squaredLengths(x).maximum(x.scalar(1e-12)).sqrt()),
            (g, x, y) -> {
              Plain length = squaredLengths(x).maximum(x.scalar(1e-12)).sqrt();
              Plain ofLength = Sums.sumKeepDims(g.mul(y).div(length.neg()), 1);
              Plain ofSquares =
                  PairRecipes.shareOfMaximum(
                      ofLength.div(length.add(length)), squaredLengths(x), x.scalar(1e-12));
              return g.div(length).add(ofSquares.mul(x.add(x)));
            })
        .needs(BOOL);
  }

  private static Plain squaredLengths(Plain x) {
    return Sums.sumKeepDims(x.square(), 1);
  }
}

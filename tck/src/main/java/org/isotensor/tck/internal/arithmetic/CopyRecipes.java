package org.isotensor.tck.internal.arithmetic;

import static org.isotensor.DType.BOOL;
import static org.isotensor.DType.INT32;
import static org.isotensor.tck.internal.arithmetic.BasicRecipes.joined;
import static org.isotensor.tck.internal.arithmetic.BasicRecipes.ofOne;
import static org.isotensor.tck.internal.arithmetic.BasicRecipes.ofTwo;

import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.isotensor.Layout;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Dims;
import org.isotensor.tck.internal.compute.reference.Indexing;
import org.isotensor.tck.internal.compute.reference.Movement;

/** Movement and indexing. They copy subnormals and zeros, and the gradients of repeats add. */
final class CopyRecipes {
  private CopyRecipes() {}

  static Stream<Recipe> all() {
    return Stream.of(single(), repeating(), joining(), indexing()).flatMap(recipes -> recipes);
  }

  private static Stream<Recipe> single() {
    return Stream.of(
        copy("reshape", "by rows", x -> x.reshape(3, -1), x -> x.reshape(3, 16)),
        copy(
            "reshape",
            "by columns",
            x -> x.backend().reshape(x, Layout.COLUMN_MAJOR, 3, 16),
            x -> Movement.transpose(Movement.transpose(x).reshape(16, 3))),
        copy("expandDims", "inside", x -> x.expandDims(1), x -> x.reshape(6, 1, 8)),
        copy("squeeze", "inside", x -> x.reshape(6, 1, 8).squeeze(), x -> x),
        copy("transpose", "a matrix", Tensor::transpose, Movement::transpose),
        copy("flip", "both axes", Tensor::flip, x -> Movement.flip(x, 0, 1)),
        copy("slice", "rows", x -> x.slice(0, 0, 4), x -> Movement.slice(x, 0, 0, 4, 1)),
        copy("slice", "backwards", x -> x.slice(1, 7, 0, -2), x -> Movement.slice(x, 1, 7, 0, -2)),
        copy("split", "a part", x -> x.split(1, 2).get(1), x -> Movement.slice(x, 1, 4, 8, 1)),
        copy("diag", "of a matrix", Tensor::diag, Movement::diag),
        ofOne(
            "diag",
            "of a vector",
            d -> d.awkward(Draws.SPECIAL),
            Tensor::diag,
            x -> x.moved(Movement::diag),
            (g, x, y) -> g.moved(Movement::diag)),
        ofOne(
            "pad",
            "with negative zeros",
            CopyRecipes::matrix,
            x -> x.pad(Dims.longs(1, 2), Dims.longs(0, 3), -0.0),
            x ->
                x.moved(
                    one -> Movement.pad(one, Dims.of(1, 2), Dims.of(0, 3), x.scalar(-0.0).dense())),
            (g, x, y) -> g.slice(0, 1, 7).slice(1, 2, 10)),
        ofOne("stopGradient", "a matrix", CopyRecipes::matrix, Tensor::stopGradient, x -> x)
            .flat());
  }

  private static Stream<Recipe> repeating() {
    return Stream.of(
        ofOne(
            "broadcastTo",
            "separate axes",
            d -> d.tiny(4, 1),
            x -> x.broadcastTo(Shape.of(5, 4, 70)),
            x -> x.broadcastTo(5, 4, 70),
            (g, x, y) -> Sums.sumTo(g, x.dims())),
        ofOne(
            "tile",
            "both axes",
            CopyRecipes::matrix,
            x -> x.tile(3, 5),
            x -> x.moved(one -> Movement.tile(one, 3, 5)),
            (g, x, y) -> Sums.sum(Sums.sum(g.reshape(3, 6, 5, 8), 0), 1)));
  }

  private static Stream<Recipe> joining() {
    return Stream.of(
        join("concat", "columns", (a, b) -> a.concat(1, b), parts -> Movement.concat(parts, 1), 1),
        join(
            "concat",
            "a list",
            (a, b) -> a.backend().concat(List.of(a, b), 0),
            parts -> Movement.concat(parts, 0),
            0),
        join("stack", "innermost", (a, b) -> a.stack(2, b), parts -> Movement.stack(parts, 2), 2),
        join(
            "stack",
            "a list",
            (a, b) -> a.backend().stack(List.of(a, b), 0),
            parts -> Movement.stack(parts, 0),
            0),
        Recipe.of(
                "where",
                "broadcast",
                d -> List.of(d.booleans(6, 8), matrix(d), d.tiny(8)),
                t -> t.get(0).where(t.get(1), t.get(2)),
                p -> p.get(0).where(p.get(1), p.get(2)))
            .withGradients(
                (g, p, y) ->
                    List.of(
                        p.get(0).where(g, g.scalar(0)),
                        Sums.sumTo(p.get(0).where(g.scalar(0), g), 8)))
            .needs(BOOL));
  }

  private static Stream<Recipe> indexing() {
    return Stream.of(
        pick("gather", "rows", Dims.of(2, 15), (x, i) -> x.gather(i, 0), (x, i) -> x.gather(i, 0)),
        pick("gather", "columns", Dims.of(30), (x, i) -> x.gather(i, 1), (x, i) -> x.gather(i, 1)),
        pick(
            "takeAlongAxis",
            "repeats",
            Dims.of(6, 30),
            (x, i) -> x.takeAlongAxis(i, 1),
            (x, i) -> x.moved(all -> Indexing.takeAlongAxis(all, i.dense(), 1))),
        scatterAdd("rows", 0, d -> List.of(d.floats(5, 3), d.indices(4, 300), d.floats(300, 3))),
        scatterAdd(
            "columns of subnormals",
            1,
            d -> List.of(d.tiny(4, 30), d.indices(30, 2, 10), d.tiny(4, 2, 10))));
  }

  private static Plain matrix(Draws d) {
    return joined(d.awkward(20), d.tiny(28)).reshape(6, 8);
  }

  /** For a movement that takes each element at most once, so that no gradient adds. */
  private static Recipe copy(
      String name, String variant, UnaryOperator<Tensor> call, UnaryOperator<Dense> movement) {
    return ofOne(
        name,
        variant,
        CopyRecipes::matrix,
        call,
        x -> x.moved(movement),
        (g, x, y) -> Sums.addAt(x.filled(0), x.positions().moved(movement), g));
  }

  private static Recipe join(
      String name,
      String variant,
      BinaryOperator<Tensor> call,
      Function<List<Dense>, Dense> result,
      int axis) {
    return ofTwo(
            name,
            variant,
            d -> List.of(matrix(d), d.floats(6, 8)),
            call,
            (a, b) -> new Plain(result.apply(List.of(a.dense(), b.dense()))))
        .withGradients(
            (g, p, y) -> {
              int half = g.dim(axis) / 2;
              return List.of(
                  g.slice(axis, 0, half).reshape(6, 8),
                  g.slice(axis, half, 2 * half).reshape(6, 8));
            });
  }

  private static Recipe pick(
      String name,
      String variant,
      int[] indices,
      BinaryOperator<Tensor> call,
      BinaryOperator<Plain> result) {
    return ofTwo(name, variant, d -> List.of(matrix(d), d.indices(5, indices)), call, result)
        .withGradients(
            (g, p, y) ->
                List.of(
                    Sums.addAt(
                        p.get(0).filled(0), result.apply(p.get(0).positions(), p.get(1)), g)))
        .needs(INT32);
  }

  private static Recipe scatterAdd(
      String variant, int axis, Function<Draws, List<Plain>> operands) {
    return Recipe.of(
            "scatterAdd",
            variant,
            operands,
            t -> t.get(0).scatterAdd(t.get(1), t.get(2), axis),
            p -> Sums.scatterAdd(p.get(0), p.get(1), p.get(2), axis))
        .withGradients((g, p, y) -> List.of(g, g.gather(p.get(1), axis)))
        .needs(INT32);
  }
}

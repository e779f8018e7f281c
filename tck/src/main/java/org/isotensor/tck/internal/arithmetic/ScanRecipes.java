package org.isotensor.tck.internal.arithmetic;

import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.isotensor.Scan;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.compute.reference.Dims;

/** Running sums and products in each direction, and differences, along the rows of a matrix. */
final class ScanRecipes {
  private static final List<Map.Entry<String, Function<Draws, Plain>>> OPERANDS =
      List.of(
          Map.entry("ordinary", draws -> draws.floats(2, 270)),
          Map.entry("tiny", draws -> draws.tiny(4, 5)),
          Map.entry("awkward", draws -> draws.awkward(48).reshape(12, 4)));

  /**
   * The formulas of an inclusive scan. {@code share} takes the result's gradient and the operand.
   */
  private record Running(
      String name,
      BiFunction<Tensor, Scan, Tensor> call,
      double ofNothing,
      UnaryOperator<Plain> inclusive,
      BinaryOperator<Plain> share) {
    Stream<Recipe> recipes() {
      return Stream.of(Scan.values())
          .flatMap(
              scan ->
                  each(
                      name,
                      scan.name(),
                      x -> call.apply(x, scan),
                      x -> result(x, scan),
                      (g, x) -> gradient(g, x, scan)));
    }

    private Plain result(Plain x, Scan scan) {
      return switch (scan) {
        case INCLUSIVE -> inclusive.apply(x);
        case EXCLUSIVE ->
            Plain.concat(List.of(column(x, ofNothing), inclusive.apply(earlier(x))), 1);
        case REVERSED -> result(x.flip(1), Scan.INCLUSIVE).flip(1);
        case REVERSED_EXCLUSIVE -> result(x.flip(1), Scan.EXCLUSIVE).flip(1);
      };
    }

    private Plain gradient(Plain g, Plain x, Scan scan) {
      return switch (scan) {
        case INCLUSIVE -> share.apply(g, x);
        case EXCLUSIVE -> Plain.concat(List.of(share.apply(later(g), earlier(x)), column(x, 0)), 1);
        case REVERSED -> gradient(g.flip(1), x.flip(1), Scan.INCLUSIVE).flip(1);
        case REVERSED_EXCLUSIVE -> gradient(g.flip(1), x.flip(1), Scan.EXCLUSIVE).flip(1);
      };
    }
  }

  private ScanRecipes() {}

  static Stream<Recipe> all() {
    Running sums =
        new Running(
            "cumsum",
            (x, scan) -> x.cumsum(1, scan),
            0,
            x -> Sums.cumsum(x, 1),
            (g, x) -> Sums.cumsum(g.flip(1), 1).flip(1));
    Running products =
        new Running(
            "cumprod",
            (x, scan) -> x.cumprod(1, scan),
            1,
            LineFormulas::cumprod,
            LineFormulas::productGradient);
    return Stream.of(
            sums.recipes(),
            products.recipes(),
            each(
                "diff",
                "order 2",
                x -> x.diff(1, 2),
                x -> diff(diff(x)),
                (g, x) -> diffGradient(diffGradient(g))))
        .flatMap(some -> some);
  }

  private static Stream<Recipe> each(
      String name,
      String options,
      UnaryOperator<Tensor> call,
      UnaryOperator<Plain> result,
      BinaryOperator<Plain> share) {
    return OPERANDS.stream()
        .map(
            operand ->
                Recipe.of(
                        name,
                        options + ", " + operand.getKey(),
                        draws -> List.of(operand.getValue().apply(draws)),
                        t -> call.apply(t.get(0)),
                        x -> result.apply(x.get(0)))
                    .withGradients((g, x, y) -> List.of(share.apply(g, x.get(0)))));
  }

  private static Plain diff(Plain x) {
    return later(x).sub(earlier(x));
  }

  private static Plain diffGradient(Plain g) {
    Plain padded = Plain.concat(List.of(column(g, 0), g, column(g, 0)), 1);
    return earlier(padded).sub(later(padded));
  }

  private static Plain earlier(Plain x) {
    return x.slice(1, 0, x.dim(1) - 1);
  }

  private static Plain later(Plain x) {
    return x.slice(1, 1, x.dim(1));
  }

  private static Plain column(Plain x, double value) {
    return Plain.of(x.dtype(), Dims.of(x.dim(0), 1), unused -> value);
  }
}

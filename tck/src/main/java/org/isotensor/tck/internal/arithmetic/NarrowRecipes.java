package org.isotensor.tck.internal.arithmetic;

import static org.isotensor.DType.FLOAT32;
import static org.isotensor.DType.INT32;
import static org.isotensor.DType.INT8;

import java.util.List;
import java.util.stream.Stream;
import org.isotensor.Variable;
import org.isotensor.tck.internal.Samples;
import org.isotensor.tck.internal.compute.NarrowProductCases;

/**
 * The products of narrow weights, on each of their routes, and what takes the place of the recipes
 * of several calls.
 */
final class NarrowRecipes {
  private NarrowRecipes() {}

  static Stream<Recipe> all() {
    return Stream.concat(
            NarrowProductCases.SIZES.stream().flatMap(size -> products(size[0], size[1], size[2])),
            Stream.of(
                // The function gets the gradient in 16 bits, in which these factors do not round.
                Use.each(Use.custom(2, -1, 4), Use.scaled(0.7))
                    .recipe("customGradient", "with exact shares", 12, 8),
                update()))
        .map(recipe -> recipe.onlyIn(Samples.NARROW_FLOATS));
  }

  private static Stream<Recipe> products(int rows, int in, int out) {
    String size = " of %d by %d by %d".formatted(rows, in, out);
    return Stream.of(
        ProductRecipes.linear(
            "narrow weights" + size,
            d -> List.of(float32(d, rows, in), d.floats(out, in), d.floats(out))),
        ProductRecipes.matmul(
            "a narrow right operand" + size, d -> List.of(float32(d, rows, in), d.floats(in, out))),
        quantized("quantized weights" + size, rows, in, out));
  }

  private static Recipe quantized(String variant, int rows, int in, int out) {
    return Recipe.of(
            "linear",
            variant,
            d ->
                List.of(
                    float32(d, rows, in),
                    d.between(-129, 128, out, in).cast(INT8),
                    d.floats(out),
                    d.floats(out)),
            NarrowProductCases::linear,
            p -> unscaled(p).mul(p.get(2)).add(p.get(3)))
        .withGradients(
            (g, p, y) ->
                List.of(
                    Sums.matmul(g.mul(p.get(2)), p.get(1).cast(FLOAT32)),
                    Sums.sumTo(g.mul(unscaled(p)), out),
                    Sums.sumTo(g, out)))
        .needs(INT8, INT32);
  }

  private static Recipe update() {
    return Recipe.onBackend(
            "createVariable",
            "one update",
            d -> List.of(d.awkward(40), d.floats(40)),
            (k, t) -> {
              try (Variable variable = k.createVariable(t.get(0))) {
                variable.assignAdd(t.get(1));
                return variable.value().stopGradient();
              }
            },
            p -> p.get(0).add(p.get(1)))
        .flat();
  }

  private static Plain unscaled(List<Plain> operands) {
    return Sums.matmul(operands.get(0), operands.get(1).cast(FLOAT32).swapped());
  }

  /** The quotients use all 24 bits. */
  private static Plain float32(Draws d, int... dims) {
    return d.floats(dims).cast(FLOAT32).div(3);
  }
}

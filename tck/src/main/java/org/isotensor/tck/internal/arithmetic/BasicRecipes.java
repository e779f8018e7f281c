package org.isotensor.tck.internal.arithmetic;

import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.isotensor.DType;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.Samples;

/** The operations that docs/arithmetic.md defines, the activations and fused functions. */
final class BasicRecipes {
  /** Gives the share of an operation's only operand x, from the gradient g of its result y. */
  @FunctionalInterface
  interface Share {
    Plain of(Plain g, Plain x, Plain y);
  }

  /** Gives the share of one of two operands, before any broadcast is undone. */
  @FunctionalInterface
  interface ShareOfTwo {
    Plain of(Plain g, Plain a, Plain b);
  }

  private BasicRecipes() {}

  static Stream<Recipe> all() {
    return Stream.of(
            PairRecipes.all(),
            ConversionRecipes.all(),
            FunctionRecipes.all(),
            ActivationRecipes.all(),
            SumRecipes.all(),
            ExtremeRecipes.all(),
            ProductRecipes.all(),
            CopyRecipes.all(),
            BackwardRecipes.all(),
            FusedRecipes.all())
        .flatMap(recipes -> recipes);
  }

  /** Returns a recipe of one operand, without its gradient. */
  static Recipe ofOne(
      String operation,
      String variant,
      Function<Draws, Plain> operand,
      UnaryOperator<Tensor> call,
      UnaryOperator<Plain> result) {
    return Recipe.of(
        operation,
        variant,
        draws -> List.of(operand.apply(draws)),
        t -> call.apply(t.get(0)),
        p -> result.apply(p.get(0)));
  }

  static Recipe ofOne(
      String operation,
      String variant,
      Function<Draws, Plain> operand,
      UnaryOperator<Tensor> call,
      UnaryOperator<Plain> result,
      Share share) {
    return ofOne(operation, variant, operand, call, result)
        .withGradients((g, p, y) -> List.of(share.of(g, p.get(0), y)));
  }

  /** Returns a recipe of two operands, without their gradients. */
  static Recipe ofTwo(
      String operation,
      String variant,
      Function<Draws, List<Plain>> operands,
      BinaryOperator<Tensor> call,
      BinaryOperator<Plain> result) {
    return Recipe.of(
        operation,
        variant,
        operands,
        t -> call.apply(t.get(0), t.get(1)),
        p -> result.apply(p.get(0), p.get(1)));
  }

  /** Serves a call that names its dtype. */
  static Stream<Recipe> inEachDType(Function<DType, Recipe> recipe) {
    return Samples.ALL_FLOATS.stream().map(dtype -> recipe.apply(dtype).onlyIn(dtype));
  }

  /** Joins the elements of arrays into one vector. */
  static Plain joined(Plain... parts) {
    return Plain.concat(Stream.of(parts).map(part -> part.reshape(part.size())).toList(), 0);
  }
}

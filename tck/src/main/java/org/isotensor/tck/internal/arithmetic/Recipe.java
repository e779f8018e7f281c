package org.isotensor.tck.internal.arithmetic;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.Samples;
import org.jspecify.annotations.Nullable;

/**
 * One call of an operation, and how the written arithmetic gives its bits.
 *
 * @param operation the method of {@link Tensor} or {@link Backend}
 * @param variant tells the recipes of one operation apart. The operands are drawn from both names,
 *     so neither changes once the recipe has a known answer
 * @param gradients null only if the result or every operand has no floats
 */
record Recipe(
    String operation,
    String variant,
    Function<Draws, List<Plain>> operands,
    BiFunction<Backend, List<Tensor>, Tensor> call,
    Function<List<Plain>, Plain> result,
    @Nullable Gradients gradients,
    List<DType> dtypes,
    List<DType> alsoNeeds) {

  /** Gives the gradient of each float operand, in order, from that of the result. */
  @FunctionalInterface
  interface Gradients {
    List<Plain> of(Plain upstream, List<Plain> operands, Plain result);
  }

  /** Returns a recipe for every float dtype. */
  static Recipe of(
      String operation,
      String variant,
      Function<Draws, List<Plain>> operands,
      Function<List<Tensor>, Tensor> call,
      Function<List<Plain>, Plain> result) {
    return onBackend(operation, variant, operands, (k, tensors) -> call.apply(tensors), result);
  }

  /** As {@link #of}, for a method of the backend. */
  static Recipe onBackend(
      String operation,
      String variant,
      Function<Draws, List<Plain>> operands,
      BiFunction<Backend, List<Tensor>, Tensor> call,
      Function<List<Plain>, Plain> result) {

    return new Recipe(
        operation, variant, operands, call, result, null, Samples.ALL_FLOATS, List.of());
  }

  Recipe withGradients(Gradients formulas) {
    return new Recipe(operation, variant, operands, call, result, formulas, dtypes, alsoNeeds);
  }

  /** States that every gradient is 0. */
  Recipe flat() {
    return withGradients(
        (upstream, all, y) ->
            all.stream().filter(x -> x.dtype().isFloat()).map(x -> x.map(unused -> 0)).toList());
  }

  Recipe onlyIn(DType dtype) {
    return onlyIn(List.of(dtype));
  }

  Recipe onlyIn(List<DType> some) {
    return new Recipe(operation, variant, operands, call, result, gradients, some, alsoNeeds);
  }

  /** For a recipe of several calls, between which a 16-bit float is rounded. */
  Recipe notNarrow() {
    return onlyIn(Samples.FLOATS);
  }

  /** Names dtypes that the call needs besides the recipe's own. */
  Recipe needs(DType... more) {
    return new Recipe(operation, variant, operands, call, result, gradients, dtypes, List.of(more));
  }

  Stream<Serving> servings() {
    return dtypes.stream().map(dtype -> new Serving(this, dtype));
  }
}

package org.isotensor.tck.internal.arithmetic;

import java.util.function.Function;
import java.util.stream.Stream;

/** The recipes of the layers, whose shapes reach each route of the host kernels. */
final class LayerRecipes {
  private LayerRecipes() {}

  static Stream<Recipe> all() {
    return Stream.of(
            NormRecipes.all(),
            LossRecipes.all(),
            AttentionRecipes.all(),
            ConvolutionRecipes.all(),
            PoolingRecipes.all())
        .flatMap(Function.identity());
  }
}

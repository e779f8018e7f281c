package org.isotensor.tck.internal.arithmetic;

import java.util.stream.Stream;

final class LayerRecipes {
  private LayerRecipes() {}

  static Stream<Recipe> all() {
    return Stream.of();
  }
}

package org.isotensor.tck.internal.arithmetic;

import java.util.stream.Stream;

final class ContractionRecipes {
  private ContractionRecipes() {}

  static Stream<Recipe> all() {
    return Stream.of();
  }
}

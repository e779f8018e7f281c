package org.isotensor.tck.internal.arithmetic;

import java.util.stream.Stream;

final class ElementaryRecipes {
  private ElementaryRecipes() {}

  static Stream<Recipe> all() {
    return Stream.of();
  }
}

package org.isotensor.tck.internal.arithmetic;

import java.util.stream.Stream;

final class BasicRecipes {
  private BasicRecipes() {}

  static Stream<Recipe> all() {
    return Stream.of();
  }
}

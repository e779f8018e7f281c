package org.isotensor.tck.internal.arithmetic;

import java.util.stream.Stream;

final class ArrangementRecipes {
  private ArrangementRecipes() {}

  static Stream<Recipe> all() {
    return Stream.of();
  }
}

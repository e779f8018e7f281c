package org.isotensor.tck.internal.arithmetic;

import java.util.stream.Stream;

final class StatisticsRecipes {
  private StatisticsRecipes() {}

  static Stream<Recipe> all() {
    return Stream.of();
  }
}

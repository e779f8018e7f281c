package org.isotensor.tck.internal.compute;

import java.util.stream.Stream;

final class StatisticsCases {
  private StatisticsCases() {}

  static Stream<Family> families() {
    return Stream.of();
  }
}

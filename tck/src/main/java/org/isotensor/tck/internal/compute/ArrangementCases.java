package org.isotensor.tck.internal.compute;

import java.util.stream.Stream;

final class ArrangementCases {
  private ArrangementCases() {}

  static Stream<Family> families() {
    return Stream.of();
  }
}

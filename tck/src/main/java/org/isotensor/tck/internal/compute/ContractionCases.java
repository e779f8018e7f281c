package org.isotensor.tck.internal.compute;

import java.util.stream.Stream;

final class ContractionCases {
  private ContractionCases() {}

  static Stream<Family> families() {
    return Stream.of();
  }
}

package org.isotensor.tck.internal.compute;

import java.util.stream.Stream;

final class ElementaryCases {
  private ElementaryCases() {}

  static Stream<Family> families() {
    return Stream.of();
  }
}

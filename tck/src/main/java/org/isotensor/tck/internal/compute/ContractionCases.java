package org.isotensor.tck.internal.compute;

import java.util.List;
import java.util.stream.Stream;
import org.isotensor.DType;

final class ContractionCases {
  private ContractionCases() {}

  static Stream<Family> families() {
    return Stream.of();
  }

  static Stream<Family> smooth(String rule, List<DType> dtypes) {
    return Stream.of();
  }
}

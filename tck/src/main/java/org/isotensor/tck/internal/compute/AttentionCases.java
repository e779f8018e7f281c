package org.isotensor.tck.internal.compute;

import java.util.List;
import java.util.stream.Stream;
import org.isotensor.DType;

/** Section 18: attention and rotary positions. */
final class AttentionCases {
  private AttentionCases() {}

  static Stream<Family> families() {
    return Stream.of();
  }

  /** Returns calls where these operations are smooth, for the rules about derivatives. */
  static Stream<Family> smooth(String rule, List<DType> dtypes) {
    return Stream.of();
  }
}

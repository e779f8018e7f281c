package org.isotensor.tck.internal.coverage;

import java.util.List;

/** The rows of {@link KernelTable} for the normalizations and the losses. */
final class NormalizationRows {
  private NormalizationRows() {}

  static List<Row> all() {
    return List.of();
  }
}

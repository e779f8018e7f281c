package org.isotensor.tck.internal.coverage;

import java.util.List;

/** The rows of {@link KernelTable} for activations, dropout and fused functions. */
final class ActivationRows {
  private ActivationRows() {}

  static List<Row> all() {
    return List.of();
  }
}

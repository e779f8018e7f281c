package org.isotensor.tck.internal.coverage;

import java.util.List;

/** The rows of {@link KernelTable} for attention and rotary positions. */
final class AttentionRows {
  private AttentionRows() {}

  static List<Row> all() {
    return List.of();
  }
}

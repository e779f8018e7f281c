package org.isotensor.tck.internal.coverage;

import java.util.List;

/** The rows of {@link KernelTable} for pooling and resizing. */
final class PoolingRows {
  private PoolingRows() {}

  static List<Row> all() {
    return List.of();
  }
}

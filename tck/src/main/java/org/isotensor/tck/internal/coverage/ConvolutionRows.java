package org.isotensor.tck.internal.coverage;

import java.util.List;

/** The rows of {@link KernelTable} for convolution. */
final class ConvolutionRows {
  private ConvolutionRows() {}

  static List<Row> all() {
    return List.of();
  }
}

package org.isotensor.tck.internal.compute;

import java.util.List;
import org.isotensor.tck.Fault;

/** Engines that get convolution wrong. */
public final class ConvolutionFaults {
  private ConvolutionFaults() {}

  public static List<Fault> all() {
    return List.of();
  }
}

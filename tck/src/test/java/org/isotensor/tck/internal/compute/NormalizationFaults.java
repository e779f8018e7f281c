package org.isotensor.tck.internal.compute;

import java.util.List;
import org.isotensor.tck.Fault;

/** Engines that get the normalizations and the losses wrong. */
public final class NormalizationFaults {
  private NormalizationFaults() {}

  public static List<Fault> all() {
    return List.of();
  }
}

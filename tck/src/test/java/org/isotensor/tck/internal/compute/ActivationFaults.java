package org.isotensor.tck.internal.compute;

import java.util.List;
import org.isotensor.tck.Fault;

/** Engines that get activations, dropout and fused functions wrong. */
public final class ActivationFaults {
  private ActivationFaults() {}

  public static List<Fault> all() {
    return List.of();
  }
}

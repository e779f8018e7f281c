package org.isotensor.tck.internal.compute;

import java.util.List;
import org.isotensor.tck.Fault;

/** Engines that get attention and rotary positions wrong. */
public final class AttentionFaults {
  private AttentionFaults() {}

  public static List<Fault> all() {
    return List.of();
  }
}

package org.isotensor.tck.internal.compute;

import java.util.List;
import org.isotensor.tck.Fault;

/** Engines that get pooling and resizing wrong. */
public final class PoolingFaults {
  private PoolingFaults() {}

  public static List<Fault> all() {
    return List.of();
  }
}

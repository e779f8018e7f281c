package org.isotensor.tck.internal.compute;

import java.util.List;
import org.isotensor.tck.Fault;

public final class ArithmeticFaults {
  private ArithmeticFaults() {}

  public static List<Fault> all() {
    return List.of();
  }
}

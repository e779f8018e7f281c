package org.isotensor.tck.internal.arithmetic;

import java.util.List;
import org.isotensor.tck.internal.Check;

public final class InvarianceChecks {
  private InvarianceChecks() {}

  public static List<Check> all() {
    return List.of();
  }
}

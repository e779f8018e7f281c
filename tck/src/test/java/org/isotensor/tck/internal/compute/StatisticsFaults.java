package org.isotensor.tck.internal.compute;

import java.util.List;
import org.isotensor.tck.Fault;

public final class StatisticsFaults {
  private StatisticsFaults() {}

  public static List<Fault> all() {
    return List.of();
  }
}

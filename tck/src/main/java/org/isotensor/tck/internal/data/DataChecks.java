package org.isotensor.tck.internal.data;

import java.util.List;
import java.util.stream.Stream;
import org.isotensor.tck.internal.Check;

/** Section 2: data, layout, shapes, constants and ranges. */
public final class DataChecks {
  private DataChecks() {}

  public static List<Check> all() {
    return Stream.of(
            MemoryChecks.all(),
            CopyChecks.all(),
            LayoutChecks.all(),
            ReshapeChecks.all(),
            FillChecks.all())
        .flatMap(List::stream)
        .toList();
  }
}

package org.isotensor.tck.internal.random;

import java.util.List;
import java.util.stream.Stream;
import org.isotensor.tck.internal.Check;

/** Section 3: the random stream, and engine samplers. */
public final class RandomChecks {
  private RandomChecks() {}

  public static List<Check> all() {
    return Stream.of(
            KnownAnswers.all(),
            StreamChecks.all(),
            BoundsChecks.all(),
            SeedChecks.all(),
            StatisticsChecks.all(),
            SamplerChecks.all())
        .flatMap(List::stream)
        .toList();
  }
}

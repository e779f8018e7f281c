package org.isotensor.tck.internal.random;

import java.util.List;
import java.util.stream.Stream;
import org.isotensor.tck.internal.Check;

/** Sections 3 and 22: the random stream, engine samplers, and the samplers on top of the stream. */
public final class RandomChecks {
  private RandomChecks() {}

  public static List<Check> all() {
    return Stream.of(
            KnownAnswers.all(),
            StreamChecks.all(),
            NarrowDrawChecks.all(),
            BoundsChecks.all(),
            SeedChecks.all(),
            StatisticsChecks.all(),
            SamplerChecks.all(),
            FamilyChecks.all(),
            ParameterChecks.all(),
            ChoiceChecks.all(),
            ImpossibleDraws.all())
        .flatMap(List::stream)
        .toList();
  }
}

package org.isotensor.tck.internal.compute;

import java.util.List;
import java.util.stream.Stream;
import org.isotensor.tck.internal.Check;

/** The checks of sections 6 and up. */
public final class ComputeChecks {
  private ComputeChecks() {}

  /** Returns them all. */
  public static List<Check> all() {
    List<Family> families = families();
    return Stream.of(
            families.stream().flatMap(Family::checks),
            new GeneralChecks(families).checks(),
            new SameBitsChecks(families).checks(),
            new NarrowChecks(families).checks(),
            NarrowCastCases.checks(),
            LimitChecks.checks(),
            OverflowChecks.checks(),
            SecondDerivativeChecks.checks(),
            TapeChecks.checks(),
            TapeLifetimeChecks.checks())
        .flatMap(some -> some)
        .toList();
  }

  static List<Family> families() {
    return Stream.of(
            UpdateCases.families(),
            DTypeCases.families(),
            BinaryCases.families(),
            UnaryCases.families(),
            ReductionCases.families(),
            MovementCases.families(),
            ViewCases.families(),
            IndexingCases.families(),
            NetworkCases.families(),
            ImageCases.families(),
            WindowSweep.families(),
            GradientCases.families(),
            KinkCases.families(),
            ActivationCases.families(),
            NormalizationCases.families(),
            AttentionCases.families(),
            ConvolutionCases.families(),
            PoolingCases.families(),
            LinearCases.families(),
            ElementaryCases.families(),
            StatisticsCases.families(),
            ArrangementCases.families(),
            ContractionCases.families(),
            NarrowCases.families())
        .flatMap(some -> some)
        .toList();
  }
}

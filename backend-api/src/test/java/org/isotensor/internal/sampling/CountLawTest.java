package org.isotensor.internal.sampling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.lang.reflect.Array;
import org.apache.commons.statistics.distribution.BinomialDistribution;
import org.apache.commons.statistics.distribution.DiscreteDistribution;
import org.apache.commons.statistics.distribution.GeometricDistribution;
import org.apache.commons.statistics.distribution.PoissonDistribution;
import org.isotensor.DType;
import org.isotensor.internal.host.elements.PrimitiveArrays;
import org.isotensor.random.Family;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Checks the probabilities themselves, which is far sharper than any sample. */
class CountLawTest {
  @ParameterizedTest
  @CsvSource({
    "POISSON, 1e-9, 0",
    "POISSON, 0.9, 0",
    "POISSON, 15.5, 0",
    "POISSON, 16, 0",
    "POISSON, 1024, 0",
    "BINOMIAL, 1, 0.5",
    "BINOMIAL, 17, 0.45",
    "BINOMIAL, 4096, 0.5",
    "BINOMIAL, 2e9, 3e-9",
    "GEOMETRIC, 0.031, 0",
    "GEOMETRIC, 0.999, 0"
  })
  void aWalkAddsUpTheTrueProbabilities(Family family, double first, double second) {
    DiscreteDistribution theory =
        switch (family) {
          case POISSON -> PoissonDistribution.of(first);
          case BINOMIAL -> BinomialDistribution.of((int) first, second);
          default -> GeometricDistribution.of(first);
        };
    CountLaw law = CountLaw.of(family, first, second);
    assertThat(law.isNarrow()).isTrue();

    Walk walk = law.walk();
    double[] totals = walk.totals();
    double total = 0;
    for (int steps = 0; steps < totals.length; steps++) {
      total += theory.probability(walk.countAt(steps));
      assertThat(totals[steps]).as("after %d steps", steps).isCloseTo(total, within(1e-13));
    }
    assertThat(total + theory.probability(walk.countAt(totals.length))).isGreaterThan(1 - 0x1p-32);
  }

  /** Chance alone would hardly ever reach a word whose lower half matters. */
  @ParameterizedTest
  @CsvSource({"FLOAT32, 64", "FLOAT32, 8192", "FLOAT64, 64", "FLOAT64, 8192"})
  void aTableAgreesWithTheWalkOnBothSidesOfEverySum(DType dtype, int capacity) {
    CountLaw law = CountLaw.of(Family.BINOMIAL, 300, 0.7);
    CountTable table = new CountTable(law, dtype, capacity);
    Object element = PrimitiveArrays.allocate(dtype, 1);
    for (double total : law.walk().totals()) {
      for (int side = -1; side <= 1; side++) {
        int word = (int) ((long) (total * 0x1p32) + side);
        table.find(new char[] {(char) (word >>> 16)}, 1, position -> word & 0xffff, element);
        assertThat(Array.getDouble(element, 0))
            .isEqualTo(law.value(law.walk().find(Walk.shareOf(word))));
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"POISSON, 1025, 0", "POISSON, 1e9, 0", "BINOMIAL, 4100, 0.5", "BINOMIAL, 2e9, 0.01"})
  void rejectionKnowsTheTrueProbabilities(Family family, double first, double second) {
    DiscreteDistribution theory =
        family == Family.POISSON
            ? PoissonDistribution.of(first)
            : BinomialDistribution.of((int) first, second);
    CountLaw.Bell law = (CountLaw.Bell) CountLaw.of(family, first, second);

    for (double z = -10; z <= 10; z += 0.25) {
      int count = (int) (law.mean() + z * Math.sqrt(law.variance()));
      assertThat(law.logMass(count)).isCloseTo(theory.logProbability(count), within(1e-9));
    }
  }

  /** A Poisson law, whose p is 0, is the most skewed of its variance. */
  @ParameterizedTest
  @ValueSource(doubles = {0, 0.01, 0.2, 0.5})
  void theHatAndItsFloorBoundEveryProbability(double p) {
    int steps = 20_000;
    for (double variance : new double[] {1024.1, 1024.5, 1025, 1500, 1e4, 1e6, 1e12}) {
      CountLaw.Bell law =
          p == 0
              ? new CountLaw.Poisson(variance)
              : new CountLaw.Binomial(Math.ceil(variance / p / (1 - p)), p, false);
      Hat hat = Hat.over(law);
      for (int step = 1; step < steps; step++) {
        double u = (double) step / steps;
        double count = hat.candidate(u);
        double share = count < 0 ? 0 : Math.exp(law.logMass(count)) / hat.at(u);
        // The spare thousandth covers what lies between the steps.
        int word = (int) (long) (Math.max(0, share - 0.001) * 0x1p32);
        if (share > 0.999 || hat.oneIfAboveFloor(u, word) == 0) {
          throw new AssertionError("%s at %s has %s of the hat".formatted(law, u, share));
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {1e-15, 1e-6, 0.031})
  void aRareSuccessKeepsItsDigits(double p) {
    assertThat(Masses.logOfComplement(p)).isCloseTo(Math.log1p(-p), withinPercentage(1e-13));
  }
}

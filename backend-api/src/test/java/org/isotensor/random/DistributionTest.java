package org.isotensor.random;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class DistributionTest {
  private static final double INFINITY = Double.POSITIVE_INFINITY;

  @Test
  void truncatesAtTwoDeviationsUnlessToldOtherwise() {
    assertThat(Distribution.truncatedNormal(1, 3))
        .isEqualTo(new Distribution.TruncatedNormal(1, 3, -2, 2));
  }

  @Test
  void uniformNeedsFiniteBoundsInOrder() {
    refused(() -> Distribution.uniform(Double.NaN, 1), "uniform: min is NaN");
    refused(() -> Distribution.uniform(0, INFINITY), "uniform: max is Infinity");
    refused(() -> Distribution.uniform(2, 1), "uniform: min is 2.0");
  }

  @Test
  void normalNeedsAFiniteMeanAndDeviation() {
    refused(() -> Distribution.normal(-INFINITY, 1), "normal: mean is -Infinity");
    refused(() -> Distribution.normal(0, -1), "normal: stddev is -1.0");
    refused(() -> Distribution.normal(0, Double.NaN), "normal: stddev is NaN");
    refused(() -> Distribution.truncatedNormal(Double.NaN, 1), "truncatedNormal: mean is NaN");
    refused(() -> Distribution.truncatedNormal(0, INFINITY), "truncatedNormal: stddev is Infinity");
  }

  @Test
  void truncationNeedsAnIntervalWithinReach() {
    refused(() -> Distribution.truncatedNormal(0, 1, 1, 1), "truncatedNormal: lower is 1.0");
    refused(
        () -> Distribution.truncatedNormal(0, 1, Double.NaN, 1), "truncatedNormal: lower is NaN");
    refused(
        () -> Distribution.truncatedNormal(0, 1, 0, Double.NaN), "truncatedNormal: upper is NaN");
    refused(() -> Distribution.truncatedNormal(0, 1, 31, 32), "truncatedNormal: lower is 31.0");
    refused(
        () -> Distribution.truncatedNormal(0, 1, -INFINITY, -31),
        "truncatedNormal: upper is -31.0");
  }

  @Test
  void bernoulliNeedsAProbability() {
    refused(() -> Distribution.bernoulli(-0.1), "bernoulli: p is -0.1");
    refused(() -> Distribution.bernoulli(1.1), "bernoulli: p is 1.1");
    refused(() -> Distribution.bernoulli(Double.NaN), "bernoulli: p is NaN");
  }

  @Test
  void integersNeedAtLeastOneValue() {
    refused(() -> Distribution.integers(3, 3), "integers: min is 3");
  }

  @Test
  void eachParameterOfAFamilyHasItsRange() {
    refused(() -> Distribution.exponential(-1), "exponential: scale is -1.0");
    refused(() -> Distribution.gumbel(INFINITY, 1), "gumbel: location is Infinity");
    refused(() -> Distribution.logNormal(0, Double.NaN), "logNormal: stddev is NaN");
    refused(() -> Distribution.gamma(0, 1), "gamma: shape is 0.0");
    refused(() -> Distribution.chiSquared(INFINITY), "chiSquared: degrees is Infinity");
    refused(() -> Distribution.dirichlet(1, -2), "dirichlet: element 1 of concentrations is -2.0");
    refused(Distribution::dirichlet, "dirichlet: the number of parameters is 0");
    refused(() -> Distribution.poisson(1e16), "poisson: rate is 1.0E16");
    refused(() -> Distribution.binomial(-1, 0.5), "binomial: trials is -1.0");
    refused(() -> Distribution.geometric(0), "geometric: p is 0.0");
    refused(
        () -> new Distribution.Parametric(Family.BETA, List.of(1.0)),
        "beta: the number of parameters is 1");
  }

  @Test
  void aDistributionHasOneForm() {
    assertThat(Distribution.studentT(3))
        .isEqualTo(new Distribution.Parametric(Family.STUDENT_T, List.of(3.0)))
        .hasToString("studentT(3.0)");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new Distribution.Parametric(Family.NORMAL, List.of(0.0, 1.0)))
        .withMessageContaining("use Distribution.normal");
  }

  private static void refused(ThrowingCallable call, String start) {
    assertThatIllegalArgumentException()
        .isThrownBy(call)
        .withMessageStartingWith(start + ", expected ");
  }
}

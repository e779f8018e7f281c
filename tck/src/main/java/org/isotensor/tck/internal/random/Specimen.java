package org.isotensor.tck.internal.random;

import static java.util.stream.Collectors.joining;
import static org.isotensor.random.Distribution.beta;
import static org.isotensor.random.Distribution.binomial;
import static org.isotensor.random.Distribution.cauchy;
import static org.isotensor.random.Distribution.chiSquared;
import static org.isotensor.random.Distribution.dirichlet;
import static org.isotensor.random.Distribution.exponential;
import static org.isotensor.random.Distribution.gamma;
import static org.isotensor.random.Distribution.geometric;
import static org.isotensor.random.Distribution.gumbel;
import static org.isotensor.random.Distribution.laplace;
import static org.isotensor.random.Distribution.logNormal;
import static org.isotensor.random.Distribution.logistic;
import static org.isotensor.random.Distribution.poisson;
import static org.isotensor.random.Distribution.studentT;

import java.util.List;
import java.util.Locale;
import java.util.function.DoublePredicate;
import java.util.function.DoubleUnaryOperator;
import org.apache.commons.statistics.distribution.BetaDistribution;
import org.apache.commons.statistics.distribution.BinomialDistribution;
import org.apache.commons.statistics.distribution.CauchyDistribution;
import org.apache.commons.statistics.distribution.ChiSquaredDistribution;
import org.apache.commons.statistics.distribution.ContinuousDistribution;
import org.apache.commons.statistics.distribution.DiscreteDistribution;
import org.apache.commons.statistics.distribution.ExponentialDistribution;
import org.apache.commons.statistics.distribution.GammaDistribution;
import org.apache.commons.statistics.distribution.GeometricDistribution;
import org.apache.commons.statistics.distribution.GumbelDistribution;
import org.apache.commons.statistics.distribution.LaplaceDistribution;
import org.apache.commons.statistics.distribution.LogNormalDistribution;
import org.apache.commons.statistics.distribution.LogisticDistribution;
import org.apache.commons.statistics.distribution.PoissonDistribution;
import org.apache.commons.statistics.distribution.TDistribution;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.random.Distribution;
import org.isotensor.random.Family;
import org.isotensor.random.Seed;

/**
 * A distribution of section 22 with its theory, from Commons Statistics.
 *
 * @param cdf the distribution function; for Dirichlet, that of a row's first entry
 */
record Specimen(
    Distribution.Parametric distribution, DoubleUnaryOperator cdf, DoublePredicate isInSupport) {
  /** More than two tiles of the host, in rows for Dirichlet. */
  static final Shape SHAPE = Shape.of(6_000, 3);

  static final Seed SEED = Seed.of(2026, 22);

  /** Returns usual and extreme parameters, on both sides of each change of method. */
  static List<Specimen> all() {
    return List.of(
        of(exponential(2), ExponentialDistribution.of(2)),
        of(gumbel(1, 2), GumbelDistribution.of(1, 2)),
        of(laplace(-1, 0.5), LaplaceDistribution.of(-1, 0.5)),
        of(logistic(3, 2), LogisticDistribution.of(3, 2)),
        of(cauchy(0.5, 1), CauchyDistribution.of(0.5, 1)),
        of(cauchy(0, 1e37), CauchyDistribution.of(0, 1e37)),
        of(logNormal(0.5, 1.5), LogNormalDistribution.of(0.5, 1.5)),
        of(logNormal(0, 400), LogNormalDistribution.of(0, 400)),
        of(gamma(2.5, 3), GammaDistribution.of(2.5, 3)),
        of(gamma(1, 1), GammaDistribution.of(1, 1)),
        of(gamma(0.3, 2), GammaDistribution.of(0.3, 2)),
        of(gamma(1e-3, 1), GammaDistribution.of(1e-3, 1)),
        of(gamma(1e7, 1e-3), GammaDistribution.of(1e7, 1e-3)),
        of(beta(2, 3), BetaDistribution.of(2, 3)),
        of(beta(0.5, 4), BetaDistribution.of(0.5, 4)),
        of(beta(1e-3, 2e-3), BetaDistribution.of(1e-3, 2e-3)),
        ofRows(dirichlet(2, 1, 5), BetaDistribution.of(2, 6)),
        ofRows(dirichlet(1e-3, 2e-3, 1e-3), BetaDistribution.of(1e-3, 3e-3)),
        of(chiSquared(5), ChiSquaredDistribution.of(5)),
        of(chiSquared(1), ChiSquaredDistribution.of(1)),
        of(studentT(5), TDistribution.of(5)),
        of(studentT(0.05), TDistribution.of(0.05)),
        of(poisson(0), BinomialDistribution.of(0, 0), 0),
        of(poisson(4), PoissonDistribution.of(4), 0),
        of(poisson(1024), PoissonDistribution.of(1024), 0),
        of(poisson(1024.5), PoissonDistribution.of(1024.5), 0),
        of(poisson(1e9), PoissonDistribution.of(1e9), 0),
        of(binomial(100, 0.3), BinomialDistribution.of(100, 0.3), 0),
        of(binomial(7, 0.9), BinomialDistribution.of(7, 0.9), 0),
        of(binomial(10, 0), BinomialDistribution.of(10, 0), 0),
        of(binomial(10, 1), BinomialDistribution.of(10, 1), 0),
        of(binomial(0, 0.5), BinomialDistribution.of(0, 0.5), 0),
        of(binomial(2_000_000_000, 1e-9), BinomialDistribution.of(2_000_000_000, 1e-9), 0),
        of(binomial(1_000_000_000, 0.7), BinomialDistribution.of(1_000_000_000, 0.7), 0),
        of(geometric(1), GeometricDistribution.of(1), 1),
        of(geometric(0.031), GeometricDistribution.of(0.031), 1),
        of(geometric(0.03), GeometricDistribution.of(0.03), 1),
        of(geometric(1e-7), GeometricDistribution.of(1e-7), 1));
  }

  /** Returns those whose statistics are taken in this dtype: for counts, only int64. */
  static List<Specimen> in(DType dtype) {
    return all().stream()
        .filter(each -> each.distribution.family().gives(DType.INT64) == dtype.isInteger())
        .toList();
  }

  private static Specimen of(Distribution ours, ContinuousDistribution theory) {
    return new Specimen(
        (Distribution.Parametric) ours,
        theory::cumulativeProbability,
        x -> x > theory.getSupportLowerBound() && x < theory.getSupportUpperBound());
  }

  private static Specimen ofRows(Distribution ours, ContinuousDistribution ofFirst) {
    return new Specimen(
        (Distribution.Parametric) ours, ofFirst::cumulativeProbability, x -> x > 0 && x <= 1);
  }

  /** Our values are those of the theory plus {@code shift}. */
  private static Specimen of(Distribution ours, DiscreteDistribution theory, int shift) {
    return new Specimen(
        (Distribution.Parametric) ours,
        x -> theory.cumulativeProbability((int) x - shift),
        x ->
            x - shift >= theory.getSupportLowerBound()
                && x - shift <= theory.getSupportUpperBound());
  }

  boolean hasRows() {
    return distribution.family() == Family.DIRICHLET;
  }

  /** Names a known answer. {@link Double#toString} would differ between JDKs. */
  String label(DType dtype) {
    return distribution.parameters().stream()
        .map(x -> String.format(Locale.ROOT, "%.5g", x))
        .collect(joining(", ", distribution.family() + "(", ") " + dtype));
  }
}

package org.isotensor.internal.sampling;

import static org.isotensor.internal.sampling.Masses.logPoisson;

import org.isotensor.internal.generator.Exp;
import org.isotensor.random.Family;

/** A distribution of counts from 0 on, which a walk inverts if it is narrow. */
sealed interface CountLaw {
  /** Above this variance, a walk would cost more than rejection. */
  double WIDEST_FOR_A_WALK = 1024;

  static CountLaw of(Family family, double first, double second) {
    return switch (family) {
      case POISSON -> new Poisson(first);
      // No count may be -0, even if the trials are.
      case BINOMIAL ->
          new Binomial(Math.abs(first), second > 0.5 ? 1 - second : second, second > 0.5);
      default -> new Geometric(first);
    };
  }

  double variance();

  default boolean isNarrow() {
    return variance() <= WIDEST_FOR_A_WALK;
  }

  Walk walk();

  /** Returns the element that a count stands for. */
  double value(double count);

  /** A law that a {@link Hat} covers. */
  sealed interface Bell extends CountLaw {
    double mean();

    double logMass(double count);

    /** Returns the walk, given the probability of the centre. */
    Walk walk(double mass);

    @Override
    default Walk walk() {
      return walk(Exp.exp(logMass(centre())));
    }

    /** Returns where the walk of a narrow law starts. */
    default int centre() {
      return (int) mean();
    }
  }

  record Poisson(double mean) implements Bell {
    @Override
    public double variance() {
      return mean;
    }

    @Override
    public double logMass(double count) {
      return logPoisson(count, mean);
    }

    @Override
    public Walk walk(double mass) {
      return new Walk(centre(), mass, mean, 0);
    }

    @Override
    public double value(double count) {
      return count;
    }
  }

  /** Counts the rarer outcome of a trial, whose probability is p. */
  record Binomial(double trials, double p, boolean countsFailures) implements Bell {
    @Override
    public double mean() {
      return trials * p;
    }

    @Override
    public double variance() {
      return mean() * (1 - p);
    }

    @Override
    public double logMass(double count) {
      return count > trials
          ? Double.NEGATIVE_INFINITY
          : logPoisson(trials - count, trials - mean())
              - logPoisson(trials, trials)
              + logPoisson(count, mean());
    }

    @Override
    public Walk walk(double mass) {
      double odds = p / (1 - p);
      return new Walk(centre(), mass, (trials + 1) * odds, -odds);
    }

    @Override
    public double value(double count) {
      return countsFailures ? trials - count : count;
    }
  }

  /** Counts the failures before the first success. */
  record Geometric(double p) implements CountLaw {
    @Override
    public double variance() {
      return (1 - p) / (p * p);
    }

    @Override
    public Walk walk() {
      return new Walk(0, p, 0, 1 - p);
    }

    @Override
    public double value(double count) {
      return count + 1;
    }
  }
}

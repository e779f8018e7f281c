package org.isotensor.random;

import static java.util.stream.Collectors.joining;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * What a random tensor's elements are drawn from. Parameters that are wrong for every dtype are
 * refused here, with an {@link IllegalArgumentException}; those that do not fit one dtype are
 * refused by the call that draws. Later releases may add distributions. For parameters that are
 * tensors, see {@link Family}.
 */
public sealed interface Distribution extends Serializable {
  /** Returns floats spread evenly from {@code min}, inclusive, to {@code max}, exclusive. */
  static Distribution uniform(double min, double max) {
    return new Uniform(min, max);
  }

  /** Returns normally distributed floats. */
  static Distribution normal(double mean, double stddev) {
    return new Normal(mean, stddev);
  }

  /** Returns normally distributed floats within two standard deviations of the mean. */
  static Distribution truncatedNormal(double mean, double stddev) {
    return new TruncatedNormal(mean, stddev, -2, 2);
  }

  /**
   * Returns normally distributed floats from {@code mean + lower * stddev} to {@code mean + upper *
   * stddev}.
   */
  static Distribution truncatedNormal(double mean, double stddev, double lower, double upper) {
    return new TruncatedNormal(mean, stddev, lower, upper);
  }

  /** Returns 1 (or true) with probability {@code p} and otherwise 0, in any dtype. */
  static Distribution bernoulli(double p) {
    return new Bernoulli(p);
  }

  /** Returns equally likely integers from {@code min}, inclusive, to {@code max}, exclusive. */
  static Distribution integers(long min, long max) {
    return new Integers(min, max);
  }

  /** Returns exponentially distributed floats with the mean {@code scale}, which is 1 / rate. */
  static Distribution exponential(double scale) {
    return new Parametric(Family.EXPONENTIAL, List.of(scale));
  }

  /** Returns floats from Gumbel's distribution of maxima, whose mode is {@code location}. */
  static Distribution gumbel(double location, double scale) {
    return new Parametric(Family.GUMBEL, List.of(location, scale));
  }

  /** Returns floats whose mean distance from {@code location}, on either side, is {@code scale}. */
  static Distribution laplace(double location, double scale) {
    return new Parametric(Family.LAPLACE, List.of(location, scale));
  }

  /** Returns floats whose distribution function is {@code sigmoid((x - location) / scale)}. */
  static Distribution logistic(double location, double scale) {
    return new Parametric(Family.LOGISTIC, List.of(location, scale));
  }

  /** Returns Cauchy floats, half of which are within {@code scale} of {@code location}. */
  static Distribution cauchy(double location, double scale) {
    return new Parametric(Family.CAUCHY, List.of(location, scale));
  }

  /** Returns floats whose logarithms are normal, with this mean and standard deviation. */
  static Distribution logNormal(double mean, double stddev) {
    return new Parametric(Family.LOG_NORMAL, List.of(mean, stddev));
  }

  /** Returns gamma-distributed floats with the mean {@code shape * scale}. */
  static Distribution gamma(double shape, double scale) {
    return new Parametric(Family.GAMMA, List.of(shape, scale));
  }

  /** Returns beta-distributed floats between 0 and 1, with the mean {@code a / (a + b)}. */
  static Distribution beta(double a, double b) {
    return new Parametric(Family.BETA, List.of(a, b));
  }

  /**
   * Returns floats that add up to 1 along the last axis, which has an entry for each concentration.
   * A single concentration stands for any number of equal ones.
   */
  static Distribution dirichlet(double... concentrations) {
    Objects.requireNonNull(concentrations, "dirichlet: concentrations is null");
    return new Parametric(Family.DIRICHLET, Arrays.stream(concentrations).boxed().toList());
  }

  /** Returns chi-squared floats with so many degrees of freedom, which need not be whole. */
  static Distribution chiSquared(double degrees) {
    return new Parametric(Family.CHI_SQUARED, List.of(degrees));
  }

  /** Returns Student's t with so many degrees of freedom, which need not be whole. */
  static Distribution studentT(double degrees) {
    return new Parametric(Family.STUDENT_T, List.of(degrees));
  }

  /** Returns Poisson counts with the mean {@code rate}, in a float or integer dtype. */
  static Distribution poisson(double rate) {
    return new Parametric(Family.POISSON, List.of(rate));
  }

  /** Returns the numbers of successes in so many trials, in a float or integer dtype. */
  static Distribution binomial(long trials, double p) {
    return new Parametric(Family.BINOMIAL, List.of((double) trials, p));
  }

  /**
   * Returns the numbers of trials up to and including the first success, so 1 or more, in a float
   * or integer dtype.
   */
  static Distribution geometric(double p) {
    return new Parametric(Family.GEOMETRIC, List.of(p));
  }

  /**
   * Floats spread evenly over a range.
   *
   * @param min the finite lower bound, inclusive
   * @param max the finite upper bound, exclusive; if it equals {@code min}, so does every element
   */
  record Uniform(double min, double max) implements Distribution {
    /** Checks the parameters. */
    public Uniform {
      require(Double.isFinite(min), "uniform: min", min, "a finite number");
      require(Double.isFinite(max), "uniform: max", max, "a finite number");
      if (min > max) {
        throw refusal("uniform: min", min, "at most max, which is " + max);
      }
    }
  }

  /**
   * Normally distributed floats.
   *
   * @param mean finite
   * @param stddev the standard deviation: finite, and 0 or more
   */
  record Normal(double mean, double stddev) implements Distribution {
    /** Checks the parameters. */
    public Normal {
      require(Double.isFinite(mean), "normal: mean", mean, "a finite number");
      requireDeviation("normal: stddev", stddev);
    }
  }

  /**
   * The part of a normal distribution between two bounds, both inclusive.
   *
   * @param mean the mean before truncation: finite
   * @param stddev the standard deviation before truncation: finite, and 0 or more
   * @param lower in standard deviations from the mean: at most 30, and may be minus infinity
   * @param upper likewise: above {@code lower}, at least -30, and may be infinity
   */
  record TruncatedNormal(double mean, double stddev, double lower, double upper)
      implements Distribution {
    /** Checks the parameters. */
    public TruncatedNormal {
      require(Double.isFinite(mean), "truncatedNormal: mean", mean, "a finite number");
      requireDeviation("truncatedNormal: stddev", stddev);
      require(
          lower <= 30,
          "truncatedNormal: lower",
          lower,
          "at most 30 standard deviations, as the tail beyond cannot be sampled accurately");
      require(
          upper >= -30,
          "truncatedNormal: upper",
          upper,
          "at least -30 standard deviations, as the tail beyond cannot be sampled accurately");
      if (lower >= upper) {
        throw refusal("truncatedNormal: lower", lower, "less than upper, which is " + upper);
      }
    }
  }

  /**
   * Ones and zeros.
   *
   * @param p the probability of a one, from 0 to 1
   */
  record Bernoulli(double p) implements Distribution {
    /** Checks the parameter. */
    public Bernoulli {
      require(p >= 0 && p <= 1, "bernoulli: p", p, "a probability from 0 to 1");
    }
  }

  /**
   * Equally likely integers.
   *
   * @param min the lower bound, inclusive
   * @param max the upper bound, exclusive: above {@code min}
   */
  record Integers(long min, long max) implements Distribution {
    /** Checks the parameters. */
    public Integers {
      if (min >= max) {
        throw refusal("integers: min", min, "less than max, which is " + max);
      }
    }
  }

  /**
   * A distribution of any family that has no record of its own. No engine is asked to draw one.
   *
   * @param family any but the uniform, normal and Bernoulli ones
   * @param parameters those of the family, in order; for Dirichlet, one or more concentrations
   */
  record Parametric(Family family, List<Double> parameters) implements Distribution {
    /** Checks the parameters. */
    public Parametric {
      Objects.requireNonNull(family, "distribution: family is null");
      parameters = List.copyOf(parameters);
      if (family == Family.UNIFORM || family == Family.NORMAL || family == Family.BERNOULLI) {
        throw new IllegalArgumentException(
            family + " has a record of its own; use Distribution." + family);
      }
      boolean isVector = family == Family.DIRICHLET;
      int count = family.parameters().size();
      if (isVector ? parameters.isEmpty() : parameters.size() != count) {
        throw refusal(
            family + ": the number of parameters",
            parameters.size(),
            count + (isVector ? " or more" : ""));
      }
      for (int i = 0; i < parameters.size(); i++) {
        Family.Parameter parameter = family.parameters().get(isVector ? 0 : i);
        if (!parameter.accepts(parameters.get(i))) {
          String name = (isVector ? "element " + i + " of " : "") + parameter.name();
          throw refusal(family + ": " + name, parameters.get(i), parameter.range());
        }
      }
    }

    /** Returns the call that gives this distribution, such as {@code gamma(2.0, 0.5)}. */
    @Override
    public String toString() {
      return parameters.stream().map(String::valueOf).collect(joining(", ", family + "(", ")"));
    }
  }

  private static void requireDeviation(String argument, double stddev) {
    require(Double.isFinite(stddev) && stddev >= 0, argument, stddev, "a finite number, 0 or more");
  }

  private static void require(boolean valid, String argument, double value, String expected) {
    if (!valid) {
      throw refusal(argument, value, expected);
    }
  }

  private static IllegalArgumentException refusal(String argument, Number value, String expected) {
    return new IllegalArgumentException(argument + " is " + value + ", expected " + expected);
  }
}

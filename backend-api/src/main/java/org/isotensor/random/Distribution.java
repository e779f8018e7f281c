package org.isotensor.random;

import java.io.Serializable;

/**
 * What a random tensor's elements are drawn from. Parameters that are wrong for every dtype are
 * refused here, with an {@link IllegalArgumentException}; those that do not fit one dtype are
 * refused by the call that draws. Later releases may add distributions.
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

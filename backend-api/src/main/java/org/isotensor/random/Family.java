package org.isotensor.random;

import java.util.List;
import java.util.Locale;
import org.isotensor.DType;

/**
 * A kind of distribution without its parameters, for draws whose parameters are tensors. Each takes
 * those of the method of {@link Distribution} that has its name, in the same order. Later releases
 * may add families.
 */
public enum Family {
  /** See {@link Distribution#uniform}. Both bounds get gradients. */
  UNIFORM(finite("min"), finite("max")),
  /** See {@link Distribution#normal}. Both parameters get gradients. */
  NORMAL(finite("mean"), spread("stddev")),
  /** See {@link Distribution#bernoulli}. */
  BERNOULLI(probability()),
  /** See {@link Distribution#exponential}. The scale gets a gradient. */
  EXPONENTIAL(spread("scale")),
  /** See {@link Distribution#gumbel}. Both parameters get gradients. */
  GUMBEL(finite("location"), spread("scale")),
  /** See {@link Distribution#laplace}. Both parameters get gradients. */
  LAPLACE(finite("location"), spread("scale")),
  /** See {@link Distribution#logistic}. Both parameters get gradients. */
  LOGISTIC(finite("location"), spread("scale")),
  /** See {@link Distribution#cauchy}. Both parameters get gradients. */
  CAUCHY(finite("location"), spread("scale")),
  /** See {@link Distribution#logNormal}. Both parameters get gradients. */
  LOG_NORMAL(finite("mean"), spread("stddev")),
  /** See {@link Distribution#gamma}. The scale gets a gradient, and the shape none. */
  GAMMA(positive("shape"), positive("scale")),
  /** See {@link Distribution#beta}. */
  BETA(positive("a"), positive("b")),
  /** See {@link Distribution#dirichlet}. Its one tensor has the concentrations on the last axis. */
  DIRICHLET(positive("concentrations")),
  /** See {@link Distribution#chiSquared}. */
  CHI_SQUARED(positive("degrees")),
  /** See {@link Distribution#studentT}. */
  STUDENT_T(positive("degrees")),
  /** See {@link Distribution#poisson}. */
  POISSON(new Parameter("rate", 0, 1e15, false)),
  /** See {@link Distribution#binomial}. */
  BINOMIAL(new Parameter("trials", 0, 1e15, true), probability()),
  /** See {@link Distribution#geometric}. */
  GEOMETRIC(new Parameter("p", 1e-15, 1, false));

  /**
   * A parameter, and the values that it takes.
   *
   * @param name as errors give it
   * @param least the least value
   * @param most the greatest value
   * @param isWhole whether it takes only whole numbers
   */
  public record Parameter(String name, double least, double most, boolean isWhole) {
    /** Returns whether the parameter takes this value, which it never does for NaN. */
    public boolean accepts(double value) {
      return value >= least && value <= most && (!isWhole || value == Math.rint(value));
    }

    /** Describes the values, as in {@code a number from 0.0 to 1.0}. */
    public String range() {
      if (most == Double.MAX_VALUE) {
        return least == -most ? "a finite number" : "a finite number, " + least + " or more";
      }
      return (isWhole ? "a whole number from " : "a number from ") + least + " to " + most;
    }
  }

  @SuppressWarnings("ImmutableEnumChecker") // It comes from List.of.
  private final List<Parameter> parameters;

  Family(Parameter... parameters) {
    this.parameters = List.of(parameters);
  }

  /** Returns the parameters, in order. */
  public List<Parameter> parameters() {
    return parameters;
  }

  /** Returns whether values can be drawn in a dtype. */
  public boolean gives(DType dtype) {
    return switch (this) {
      case BERNOULLI -> true;
      case POISSON, BINOMIAL, GEOMETRIC -> dtype.isFloat() || dtype.isInteger();
      default -> dtype.isFloat();
    };
  }

  /** Returns the name of the method of {@link Distribution}, such as {@code logNormal}. */
  @Override
  public String toString() {
    return switch (this) {
      case LOG_NORMAL -> "logNormal";
      case CHI_SQUARED -> "chiSquared";
      case STUDENT_T -> "studentT";
      default -> name().toLowerCase(Locale.ROOT);
    };
  }

  private static Parameter finite(String name) {
    return new Parameter(name, -Double.MAX_VALUE, Double.MAX_VALUE, false);
  }

  private static Parameter spread(String name) {
    return new Parameter(name, 0, Double.MAX_VALUE, false);
  }

  /** Within these bounds, no step of a gamma draw overflows in float32. */
  private static Parameter positive(String name) {
    return new Parameter(name, 1e-30, 1e30, false);
  }

  private static Parameter probability() {
    return new Parameter("p", 0, 1, false);
  }
}

package org.isotensor.internal.generator;

import org.isotensor.DType;
import org.isotensor.random.Distribution;
import org.isotensor.random.Family;

/**
 * The least and the greatest value that a draw may have in a dtype. Rounding alone could carry a
 * value past them: onto an excluded bound, to 0 or to infinity.
 */
public record Support(double least, double most) {
  private static final double LEAST_POSITIVE_FLOAT16 = 0x1p-24;

  /** Takes a distribution that has passed {@link Generator#check}, and any dtype but bool. */
  public static Support of(Distribution distribution, DType dtype) {
    if (distribution instanceof Distribution.Uniform uniform) {
      return of(uniform, new Rounding(dtype));
    }
    if (distribution instanceof Distribution.TruncatedNormal normal) {
      return of(normal, new Rounding(dtype));
    }
    return all(dtype);
  }

  /** Leaves out the bounds of uniform values, which differ from element to element. */
  public static Support of(Family family, DType dtype) {
    return switch (family) {
      case LOG_NORMAL, GAMMA, CHI_SQUARED, DIRICHLET ->
          new Support(leastPositive(dtype), dtype.largestFinite());
      case BETA -> new Support(leastPositive(dtype), new Rounding(dtype).below(1));
      case UNIFORM,
          NORMAL,
          BERNOULLI,
          EXPONENTIAL,
          GUMBEL,
          LAPLACE,
          LOGISTIC,
          CAUCHY,
          STUDENT_T,
          POISSON,
          BINOMIAL,
          GEOMETRIC ->
          all(dtype);
    };
  }

  /** Returns the whole finite range of any dtype but bool. */
  public static Support all(DType dtype) {
    return dtype.isFloat()
        ? new Support(-dtype.largestFinite(), dtype.largestFinite())
        : new Support((double) dtype.lowestInteger(), (double) dtype.largestInteger());
  }

  private static Support of(Distribution.Uniform uniform, Rounding rounding) {
    double min = rounding.nearest(uniform.min());
    return new Support(min, Math.max(min, rounding.below(rounding.nearest(uniform.max()))));
  }

  private static Support of(Distribution.TruncatedNormal normal, Rounding rounding) {
    double lowest = Truncation.lowest(normal);
    double least = rounding.ceiling(lowest);
    double most = rounding.floor(Truncation.highest(normal));
    return least <= most
        ? new Support(least, most)
        : new Support(rounding.nearest(lowest), rounding.nearest(lowest));
  }

  /** An engine may take a subnormal operand for 0, but none of float16's is one once widened. */
  private static double leastPositive(DType dtype) {
    return dtype == DType.FLOAT16 ? LEAST_POSITIVE_FLOAT16 : dtype.smallestNormal();
  }
}

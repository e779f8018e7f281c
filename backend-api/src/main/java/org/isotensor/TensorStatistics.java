package org.isotensor;

/** The statistics of a {@link Tensor} along its axes. */
public sealed interface TensorStatistics permits Tensor {

  /**
   * Returns the product of all elements, 1 if there are none; integers and {@code BOOL} give {@code
   * INT64}.
   */
  Tensor prod();

  /** As {@link #prod()}, over just these axes; an empty array reduces nothing. */
  Tensor prod(int... axes);

  /** As {@link #prod(int...)}, and leaves those axes in the shape with length 1. */
  Tensor prodKeepDims(int... axes);

  /** As {@link #prod()}, and leaves every axis in the shape with length 1. */
  Tensor prodKeepDims();

  /**
   * Returns the mean square of the distances of all elements, which must be floats, from their
   * mean; NaN if there are none.
   */
  Tensor variance();

  /** As {@link #variance()}, over just these axes; an empty array reduces nothing. */
  Tensor variance(int... axes);

  /** As {@link #variance(int...)}, and leaves those axes in the shape with length 1. */
  Tensor varianceKeepDims(int... axes);

  /** As {@link #variance()}, and leaves every axis in the shape with length 1. */
  Tensor varianceKeepDims();

  /**
   * As {@link #variance(int...)}, dividing the sum of n squares by {@code n - correction}; NaN
   * unless that is positive. A correction of 1 is that of a sample, and PyTorch's default.
   */
  Tensor variance(int[] axes, double correction);

  /** As {@link #variance(int[], double)}, and leaves those axes in the shape with length 1. */
  Tensor varianceKeepDims(int[] axes, double correction);

  /**
   * Returns the standard deviation, the square root of {@link #variance()}. Where it is 0, so is
   * its gradient.
   */
  Tensor std();

  /** As {@link #std()}, over just these axes; an empty array reduces nothing. */
  Tensor std(int... axes);

  /** As {@link #std(int...)}, and leaves those axes in the shape with length 1. */
  Tensor stdKeepDims(int... axes);

  /** As {@link #std()}, and leaves every axis in the shape with length 1. */
  Tensor stdKeepDims();

  /**
   * As {@link #std(int...)}, dividing the sum of n squares by {@code n - correction}; NaN unless
   * that is positive. A correction of 1 is that of a sample, and PyTorch's default.
   */
  Tensor std(int[] axes, double correction);

  /** As {@link #std(int[], double)}, and leaves those axes in the shape with length 1. */
  Tensor stdKeepDims(int[] axes, double correction);

  /**
   * Returns the logarithm of the sum of the exponentials of all elements, which must be floats,
   * without overflow; minus infinity if there are none.
   */
  Tensor logSumExp();

  /** As {@link #logSumExp()}, over just these axes; an empty array reduces nothing. */
  Tensor logSumExp(int... axes);

  /** As {@link #logSumExp(int...)}, and leaves those axes in the shape with length 1. */
  Tensor logSumExpKeepDims(int... axes);

  /** As {@link #logSumExp()}, and leaves every axis in the shape with length 1. */
  Tensor logSumExpKeepDims();

  /** Returns the Euclidean length of all elements as one vector, which is {@code norm(2)}. */
  Tensor norm();

  /**
   * Returns a norm of all elements, which must be floats, as one vector; 0 if there are none. Where
   * it is 0, so is its gradient.
   *
   * @param order p, for the p-th root of the sum of the magnitudes' p-th powers. It is 1 or more,
   *     and infinity gives the largest magnitude
   */
  Tensor norm(double order);

  /** As {@link #norm(double)}, over just these axes; an empty array reduces nothing. */
  Tensor norm(double order, int... axes);

  /** As {@link #norm(double, int...)}, and leaves those axes in the shape with length 1. */
  Tensor normKeepDims(double order, int... axes);

  /** As {@link #norm(double)}, and leaves every axis in the shape with length 1. */
  Tensor normKeepDims(double order);

  /** Returns, as {@code BOOL}, whether no element is zero or false. NaN is not zero. */
  Tensor all();

  /** As {@link #all()}, over just these axes; an empty array reduces nothing. */
  Tensor all(int... axes);

  /** As {@link #all(int...)}, and leaves those axes in the shape with length 1. */
  Tensor allKeepDims(int... axes);

  /** As {@link #all()}, and leaves every axis in the shape with length 1. */
  Tensor allKeepDims();

  /** Returns, as {@code BOOL}, whether some element is neither zero nor false. NaN is not zero. */
  Tensor any();

  /** As {@link #any()}, over just these axes; an empty array reduces nothing. */
  Tensor any(int... axes);

  /** As {@link #any(int...)}, and leaves those axes in the shape with length 1. */
  Tensor anyKeepDims(int... axes);

  /** As {@link #any()}, and leaves every axis in the shape with length 1. */
  Tensor anyKeepDims();

  /** Returns, as {@code INT64}, how many elements are neither zero nor false. NaN is not zero. */
  Tensor countNonzero();

  /** As {@link #countNonzero()}, over just these axes; an empty array reduces nothing. */
  Tensor countNonzero(int... axes);

  /** As {@link #countNonzero(int...)}, and leaves those axes in the shape with length 1. */
  Tensor countNonzeroKeepDims(int... axes);

  /** As {@link #countNonzero()}, and leaves every axis in the shape with length 1. */
  Tensor countNonzeroKeepDims();
}

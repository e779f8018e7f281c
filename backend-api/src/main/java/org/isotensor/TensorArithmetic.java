package org.isotensor;

/** The arithmetic of a {@link Tensor} with another, which broadcasts, or with a scalar. */
public sealed interface TensorArithmetic permits Tensor {
  /**
   * Returns a scalar of this tensor's dtype and backend, to stand on the left of any operation:
   * {@code x.scalarLike(2).pow(x)}.
   */
  Tensor scalarLike(double value);

  /**
   * Returns a scalar of this tensor's dtype and backend, to stand on the left of any operation:
   * {@code x.scalarLike(2).pow(x)}.
   */
  Tensor scalarLike(long value);

  /** Returns {@code this + other}. */
  Tensor add(Tensor other);

  /** As {@link #add(Tensor)}, with a scalar. */
  Tensor add(double other);

  /** As {@link #add(Tensor)}, with a scalar. */
  Tensor add(long other);

  /** Returns {@code this - other}. */
  Tensor sub(Tensor other);

  /** As {@link #sub(Tensor)}, with a scalar. */
  Tensor sub(double other);

  /** As {@link #sub(Tensor)}, with a scalar. */
  Tensor sub(long other);

  /** Returns {@code this * other}. */
  Tensor mul(Tensor other);

  /** As {@link #mul(Tensor)}, with a scalar. */
  Tensor mul(double other);

  /** As {@link #mul(Tensor)}, with a scalar. */
  Tensor mul(long other);

  /** Returns {@code this / other}, for floats. */
  Tensor div(Tensor other);

  /** As {@link #div(Tensor)}, with a scalar. */
  Tensor div(double other);

  /** As {@link #div(Tensor)}, with a scalar. */
  Tensor div(long other);

  /**
   * Returns the quotient rounded down; an integer divisor of 0 is an {@link ArithmeticException}.
   */
  Tensor floorDiv(Tensor other);

  /** As {@link #floorDiv(Tensor)}, with a scalar. */
  Tensor floorDiv(double other);

  /** As {@link #floorDiv(Tensor)}, with a scalar. */
  Tensor floorDiv(long other);

  /** Returns the remainder of {@link #floorDiv(Tensor)}, which has the divisor's sign. */
  Tensor mod(Tensor other);

  /** As {@link #mod(Tensor)}, with a scalar. */
  Tensor mod(double other);

  /** As {@link #mod(Tensor)}, with a scalar. */
  Tensor mod(long other);

  /**
   * Returns this to the power {@code other}; a negative integer exponent is an {@link
   * ArithmeticException}.
   */
  Tensor pow(Tensor other);

  /** As {@link #pow(Tensor)}, with a scalar. */
  Tensor pow(double other);

  /** As {@link #pow(Tensor)}, with a scalar. */
  Tensor pow(long other);

  /** Returns the larger of each pair, or NaN if either is. */
  Tensor maximum(Tensor other);

  /** As {@link #maximum(Tensor)}, with a scalar. */
  Tensor maximum(double other);

  /** As {@link #maximum(Tensor)}, with a scalar. */
  Tensor maximum(long other);

  /** Returns the smaller of each pair, or NaN if either is. */
  Tensor minimum(Tensor other);

  /** As {@link #minimum(Tensor)}, with a scalar. */
  Tensor minimum(double other);

  /** As {@link #minimum(Tensor)}, with a scalar. */
  Tensor minimum(long other);

  /** Returns {@code other - this}. */
  Tensor rsub(double other);

  /** Returns {@code other - this}. */
  Tensor rsub(long other);

  /** Returns {@code other / this}, for floats. */
  Tensor rdiv(double other);

  /** Returns {@code other / this}, for floats. */
  Tensor rdiv(long other);

  /** Returns {@code maximum(min).minimum(max)}. */
  Tensor clip(Tensor min, Tensor max);

  /** As {@link #clip(Tensor, Tensor)}, with scalars. */
  Tensor clip(double min, double max);

  /** As {@link #clip(Tensor, Tensor)}, with scalars. */
  Tensor clip(long min, long max);

  /**
   * Returns the angle of the point whose y is this float and whose x is {@code other}, in radians
   * from -pi to pi, as {@link Math#atan2} does.
   */
  Tensor atan2(Tensor other);

  /** As {@link #atan2(Tensor)}, with a scalar. */
  Tensor atan2(double other);

  /**
   * Returns {@code sqrt(this * this + other * other)} of floats, even where the squares would
   * overflow or underflow.
   */
  Tensor hypot(Tensor other);

  /** As {@link #hypot(Tensor)}, with a scalar. */
  Tensor hypot(double other);

  /** Returns {@code log(exp(this) + exp(other))} of floats, without overflow. */
  Tensor logAddExp(Tensor other);

  /** As {@link #logAddExp(Tensor)}, with a scalar. */
  Tensor logAddExp(double other);
}

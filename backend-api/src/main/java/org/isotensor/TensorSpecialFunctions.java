package org.isotensor;

/** The gamma and error functions of a {@link Tensor} of floats. */
public sealed interface TensorSpecialFunctions permits Tensor {
  /**
   * Returns the logarithm of the gamma function's magnitude. It is infinite at 0 and at the
   * negative integers.
   */
  Tensor lgamma();

  /**
   * Returns the derivative of {@link #lgamma}. It is NaN at the negative integers, and {@code -1 /
   * x} at either zero.
   */
  Tensor digamma();

  /** Returns {@code 1 - erf(x)}, accurate also where that is tiny. */
  Tensor erfc();

  /** Returns the inverse of {@link Tensor#erf}, which is infinite at -1 and 1, and NaN beyond. */
  Tensor erfInv();
}

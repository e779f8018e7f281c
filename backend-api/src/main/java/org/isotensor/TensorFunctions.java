package org.isotensor;

/** The functions that apply to each element of a {@link Tensor} on its own. */
public sealed interface TensorFunctions permits Tensor {
  /**
   * Converts as Java's casts do: NaN gives the integer 0, and floats out of range saturate.
   * Everything but zero is true.
   */
  Tensor cast(DType dtype);

  /** Negates floats or integers. */
  Tensor neg();

  /** Returns the magnitude of floats or integers. */
  Tensor abs();

  /** Returns -1, 0 or 1 for floats or integers, and NaN for NaN. */
  Tensor sign();

  /** Squares floats or integers. */
  Tensor square();

  /** Returns {@code 1 / x} of floats. */
  Tensor reciprocal();

  /** Returns the square root of floats. */
  Tensor sqrt();

  /** Returns {@code 1 / sqrt(x)} of floats. */
  Tensor rsqrt();

  /** Returns e to the power of floats. */
  Tensor exp();

  /** Returns {@code exp(x) - 1} of floats, accurate near 0. */
  Tensor expm1();

  /** Returns the natural logarithm of floats. */
  Tensor log();

  /** Returns the base-10 logarithm of floats. */
  Tensor log10();

  /** Returns the base-2 logarithm of floats. */
  Tensor log2();

  /** Returns {@code log(1 + x)} of floats, accurate near 0. */
  Tensor log1p();

  /** Rounds down; integers stay as they are. */
  Tensor floor();

  /** Rounds up; integers stay as they are. */
  Tensor ceil();

  /** Rounds toward zero; integers stay as they are. */
  Tensor trunc();

  /** Rounds to the nearest whole number, and halves to the even one; integers stay as they are. */
  Tensor round();

  /** Returns the sine of floats, in radians. */
  Tensor sin();

  /** Returns the cosine of floats, in radians. */
  Tensor cos();

  /** Returns the tangent of floats, in radians. */
  Tensor tan();

  /** Returns the inverse sine of floats. */
  Tensor asin();

  /** Returns the inverse cosine of floats. */
  Tensor acos();

  /** Returns the inverse tangent of floats. */
  Tensor atan();

  /** Returns the hyperbolic sine of floats. */
  Tensor sinh();

  /** Returns the hyperbolic cosine of floats. */
  Tensor cosh();

  /** Returns the hyperbolic tangent of floats. */
  Tensor tanh();

  /** Returns the inverse hyperbolic sine of floats. */
  Tensor asinh();

  /** Returns the inverse hyperbolic cosine of floats, which is NaN below 1. */
  Tensor acosh();

  /** Returns the inverse hyperbolic tangent of floats, which is infinite at -1 and 1. */
  Tensor atanh();

  /** Returns the error function of floats. */
  Tensor erf();

  /** Returns {@code 1 / (1 + exp(-x))} of floats. */
  Tensor sigmoid();

  /** Returns {@code log(1 + exp(x))} of floats, without overflow. */
  Tensor softplus();
}

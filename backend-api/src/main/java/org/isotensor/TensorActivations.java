package org.isotensor;

import org.isotensor.random.Seed;

/** The activation functions of a {@link Tensor}, and dropout. */
public sealed interface TensorActivations permits Tensor {
  /** Returns {@code maximum(0)} of floats or integers; its gradient at 0 is 0. */
  Tensor relu();

  /** Returns {@link #leakyRelu(double)} with a slope of 0.01. */
  default Tensor leakyRelu() {
    return leakyRelu(0.01);
  }

  /**
   * Returns the positive floats as they are, and the others times {@code slope}, which is also the
   * gradient at 0.
   *
   * @param slope must be finite in this tensor's dtype
   */
  Tensor leakyRelu(double slope);

  /** Returns {@link #elu(double)} with an alpha of 1. */
  default Tensor elu() {
    return elu(1);
  }

  /**
   * Returns the positive floats as they are, and {@code alpha * (exp(x) - 1)} of the others. The
   * gradient at 0 is {@code alpha}.
   *
   * @param alpha must be finite in this tensor's dtype
   */
  Tensor elu(double alpha);

  /** Returns {@code x * (1 + erf(x / sqrt(2))) / 2} of floats. */
  Tensor gelu();

  /**
   * Returns {@code x * (1 + tanh(sqrt(2 / pi) * (x + 0.044715 * x^3))) / 2} of floats, the
   * approximation of {@link #gelu} that GPT-2 was trained with.
   */
  Tensor geluTanh();

  /** Returns {@code x * sigmoid(x)} of floats, which is also called swish. */
  Tensor silu();

  /**
   * Multiplies a random share of these floats by 0, and the others by {@code 1 / (1 - rate)}. An
   * element is kept where {@code randomBernoulli(shape, 1 - rate, seed)} of the shared stream is 1,
   * on every engine. Tapes keep no mask, since the seed gives it again.
   *
   * @param rate the probability that an element is dropped, from 0 to 1
   */
  Tensor dropout(double rate, Seed seed);
}

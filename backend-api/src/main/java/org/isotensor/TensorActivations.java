package org.isotensor;

/** The activation functions of a {@link Tensor}, and dropout. */
public sealed interface TensorActivations permits Tensor {
  /** Returns {@code maximum(0)} of floats or integers; its gradient at 0 is 0. */
  Tensor relu();

  /** Returns {@code x * (1 + erf(x / sqrt(2))) / 2} of floats. */
  Tensor gelu();
}

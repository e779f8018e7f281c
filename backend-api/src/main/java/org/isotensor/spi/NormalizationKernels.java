package org.isotensor.spi;

import org.jspecify.annotations.Nullable;

/**
 * The {@link Kernels} of softmax, the normalizations and the losses.
 *
 * @param <H> the engine's type of handle
 */
public sealed interface NormalizationKernels<H> permits Kernels {
  /** Takes the softmax of floats along axis 1. */
  default @Nullable H softmax(Operand<H> x) {
    return null;
  }

  /** Takes the logarithm of the softmax of floats along axis 1. */
  default @Nullable H logSoftmax(Operand<H> x) {
    return null;
  }
}

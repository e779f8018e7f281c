package org.isotensor.spi;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Kernels} of softmax, the normalizations and the losses. In those that give a gradient,
 * {@code upstream} is the gradient of the forward kernel's first result, and has its shape.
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

  /**
   * Returns the gradient for the operand of {@link #softmax}, or if {@code log} of {@link
   * #logSoftmax}, whose result was {@code y}.
   */
  default @Nullable H softmaxGradient(Operand<H> upstream, Operand<H> y, boolean log) {
    return null;
  }

  /**
   * Normalizes each set of the floats {@code [n, channels, plane]}, and then scales and shifts each
   * channel.
   *
   * @param affine nothing, a scale, or a scale and a bias, each of the shape {@code [channels]}
   * @return the result, then the two vectors of {@link Norm.Statistics}, and for {@link
   *     Norm.Kind#BATCH} alone a vector of the biased variances
   */
  default @Nullable List<H> normalize(Operand<H> x, List<Operand<H>> affine, Norm norm) {
    return null;
  }

  /**
   * Returns the gradients of {@link #normalize} for {@code x} and for each of {@code affine}. The
   * statistics are rounded, and so too coarse for a set that lies far from 0.
   */
  default @Nullable List<H> normalizeGradient(
      Operand<H> upstream,
      Operand<H> x,
      List<Operand<H>> affine,
      Norm.Statistics<H> statistics,
      Norm norm) {
    return null;
  }

  /**
   * Returns the losses {@code [outer, inner]} of the floats {@code [outer, classes, inner]}.
   *
   * @param labels for each loss its class, or -1 for a loss of 0; they must not be changed
   * @param smoothing the share of each target, from 0 to 1, that is spread evenly over all classes
   */
  default @Nullable H crossEntropy(Operand<H> logits, int[] labels, double smoothing) {
    return null;
  }

  /**
   * Returns the gradient of {@link #crossEntropy} for the logits. Where a label is -1 it is 0,
   * whatever the logits and {@code upstream} are.
   */
  default @Nullable H crossEntropyGradient(
      Operand<H> upstream, Operand<H> logits, int[] labels, double smoothing) {
    return null;
  }
}

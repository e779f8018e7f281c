package org.isotensor.spi;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Kernels} of attention. Their results have the positions before the heads, as a model's
 * projections do. They must take memory that is linear in the lengths.
 *
 * @param <H> the engine's type of handle
 */
public sealed interface AttentionKernels<H> permits Kernels {
  /**
   * Returns the result, as {@code [batch, length, heads, valueSize]}, and the logarithm of each
   * query's sum of {@code exp(score)}, as {@code [batch, length, heads]}. Both are 0 for a query
   * that sees no key.
   */
  default @Nullable List<H> attention(AttentionInputs<H> inputs) {
    return null;
  }

  /**
   * Returns the gradients of the queries, the keys and the values, each with its axes 1 and 2
   * swapped. A call that needs the gradient of the mask is not offered.
   *
   * @param upstream the gradient of the result, {@code [batch, heads, length, valueSize]}
   * @param result the first result of {@link #attention}, which may have run in the host kernels
   * @param logSums its second result
   */
  default @Nullable List<H> attentionGradient(
      AttentionInputs<H> inputs, Heads<H> upstream, Operand<H> result, Operand<H> logSums) {
    return null;
  }
}

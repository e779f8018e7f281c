package org.isotensor;

/** The losses that a {@link Tensor} of scores can be put to. */
public sealed interface TensorLosses permits Tensor {
  /** Returns the mean cross-entropy, with {@link CrossEntropyOptions#defaults}. */
  Tensor crossEntropy(Tensor targets);

  /**
   * Returns the cross-entropy between targets and the softmax of these logits, which are floats
   * {@code [N, C, ...]} or {@code [C]} unless the options name another axis for the C classes.
   *
   * @param targets either integer labels, in the logits' shape without the classes, or
   *     probabilities with the logits' shape and dtype
   * @throws IllegalArgumentException if a label is neither a class nor the ignored one
   */
  Tensor crossEntropy(Tensor targets, CrossEntropyOptions options);
}

package org.isotensor;

/** The matrix products of a {@link Tensor}. */
public sealed interface TensorProducts permits Tensor {
  /**
   * Multiplies the matrices in the last two axes and broadcasts the others. A vector counts as a
   * row on the left and a column on the right, and loses that axis in the result.
   */
  Tensor matmul(Tensor other);

  /**
   * Returns {@code x · weightsᵀ}: a dense layer without a bias, on floats {@code [..., in]}.
   *
   * @param weights {@code [out, in]}, as PyTorch stores them. They are never copied
   * @return {@code [..., out]}
   */
  Tensor linear(Tensor weights);

  /** As {@link #linear(Tensor)}, with a bias {@code [out]} added to each row. */
  Tensor linear(Tensor weights, Tensor bias);
}

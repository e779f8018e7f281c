package org.isotensor;

/** The matrix products of a {@link Tensor}. */
public sealed interface TensorProducts permits Tensor {
  /**
   * Multiplies the matrices in the last two axes and broadcasts the others. A vector counts as a
   * row on the left and a column on the right, and loses that axis in the result.
   */
  Tensor matmul(Tensor other);
}

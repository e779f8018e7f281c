package org.isotensor;

/**
 * The matrix products of a {@link Tensor}. Their operands have one dtype, or else one is {@code
 * FLOAT32} and the other a 16-bit float, which gives {@code FLOAT32}. Narrow operands are widened
 * piece by piece, as they are read.
 */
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

  /**
   * As {@link #linear(Tensor)}, with a bias {@code [out]} added to each row. It has the dtype of
   * the weights or, if those are 16-bit floats, may be {@code FLOAT32}.
   */
  Tensor linear(Tensor weights, Tensor bias);

  /**
   * Returns {@code x.linear(values) * scales}, computed in float32 and rounded once to this
   * tensor's dtype, which is {@code FLOAT32} or a 16-bit float. Gradients reach this tensor and the
   * scales.
   */
  Tensor linear(QuantizedWeights weights);

  /**
   * As {@link #linear(QuantizedWeights)}, with a bias {@code [out]} added before the rounding. It
   * is {@code FLOAT32} or a 16-bit float.
   */
  Tensor linear(QuantizedWeights weights, Tensor bias);
}

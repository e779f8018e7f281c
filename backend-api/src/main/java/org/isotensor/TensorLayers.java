package org.isotensor;

/** The matrix product of a {@link Tensor}, and the ways to normalize one. */
public sealed interface TensorLayers permits Tensor {
  /**
   * Multiplies the matrices in the last two axes and broadcasts the others. A vector counts as a
   * row on the left and a column on the right, and loses that axis in the result.
   */
  Tensor matmul(Tensor other);

  /**
   * Returns {@code exp(x) / sum(exp(x))} along an axis of floats, without overflow. An entry of
   * -inf gives exactly 0, and a row of nothing else NaN.
   */
  Tensor softmax(int axis);

  /** Returns the logarithm of {@link #softmax}, without underflow. */
  Tensor logSoftmax(int axis);

  /** Returns {@code x / sqrt(max(sum(x * x), 1e-12))} along an axis of floats. */
  Tensor l2Normalize(int axis);

  /**
   * Returns {@code (x - mean) / sqrt(variance + epsilon)} along an axis of floats, with the biased
   * variance.
   */
  Tensor layerNorm(int axis, double epsilon);

  /** Returns {@code layerNorm(-1, epsilon) * scale + bias}. */
  Tensor layerNorm(Tensor scale, Tensor bias, double epsilon);
}

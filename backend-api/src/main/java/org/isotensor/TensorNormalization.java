package org.isotensor;

/** Softmax and the other ways to normalize a {@link Tensor}. */
public sealed interface TensorNormalization permits Tensor {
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

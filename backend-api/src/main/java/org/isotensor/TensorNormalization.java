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

  /**
   * Returns {@code layerNorm(-1, epsilon) * scale + bias}. Both broadcast, and are fastest as
   * vectors of the last axis's length.
   */
  Tensor layerNorm(Tensor scale, Tensor bias, double epsilon);

  /**
   * Returns {@code x / sqrt(mean(x * x) + epsilon) * scale} along the last axis of floats.
   *
   * @param scale a vector of that axis's length
   */
  Tensor rmsNorm(Tensor scale, double epsilon);

  /**
   * Normalizes floats {@code [N, C, ...]} as {@link #layerNorm(int, double)} does, over each group
   * of neighbouring channels of each of the N entries. Then it scales and shifts each channel.
   *
   * @param groups a divisor of C; C itself gives instance norm
   * @param scale of the shape {@code [C]}, as is {@code bias}
   */
  Tensor groupNorm(int groups, Tensor scale, Tensor bias, double epsilon);

  /**
   * Normalizes each channel of floats {@code [N, C, ...]} by its mean and biased variance over all
   * other axes, as in training. Then it scales and shifts each channel.
   *
   * @param scale of the shape {@code [C]}, as is {@code bias}
   */
  BatchNorm batchNorm(Tensor scale, Tensor bias, double epsilon);

  /**
   * Returns {@code (x - mean) / sqrt(variance + epsilon) * scale + bias} for floats {@code [N, C,
   * ...]}, as in inference. The four arguments have the shape {@code [C]}.
   */
  Tensor batchNorm(Tensor scale, Tensor bias, Tensor mean, Tensor variance, double epsilon);
}

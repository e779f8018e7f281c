package org.isotensor;

/** The methods that pool or resize a {@link Tensor} of images. */
public sealed interface TensorPooling permits Tensor {
  /**
   * Returns the maximum of each window of float images {@code [N, C, H, W]}, or NaN if there is
   * one. Padding does not count, and must be smaller than the window; there is no dilation. The
   * stride is the window's, so the usual pooling is {@code Window.of(2, 2).stride(2)}.
   */
  Tensor maxPool2d(Window window);

  /**
   * Returns the mean of each window, on the terms of {@link #maxPool2d}: padding is left out of the
   * count.
   */
  Tensor avgPool2d(Window window);

  /**
   * Returns the maximum of each window of floats {@code [N, C, ...]}, or NaN if there is one. They
   * have as many spatial axes as the window. Elements that tie for a maximum share its gradient.
   */
  Tensor maxPool(PoolingOptions options);

  /**
   * Returns the mean of each window, on the terms of {@link #maxPool}. Unlike {@link #avgPool2d},
   * it counts the padding as zeros unless the options say otherwise.
   */
  Tensor avgPool(PoolingOptions options);

  /**
   * Averages float images {@code [N, C, H, W]} to {@code [N, C, height, width]}, with windows that
   * follow from the two sizes as for {@link Interpolation#AREA}. A size of 1 by 1 gives the mean of
   * each channel.
   */
  Tensor adaptiveAvgPool2d(long height, long width);

  /** Resizes float images {@code [N, C, H, W]} to {@code [N, C, height, width]}. */
  Tensor resize(long height, long width, Interpolation interpolation);
}

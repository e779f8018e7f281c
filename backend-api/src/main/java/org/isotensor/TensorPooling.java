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
}

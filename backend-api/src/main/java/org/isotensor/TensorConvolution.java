package org.isotensor;

/** The convolutions of a {@link Tensor}, and the unfolding that defines them. */
public sealed interface TensorConvolution permits Tensor {
  /**
   * Unfolds float images {@code [N, C, H, W]} to {@code [N, C * height * width, positions]}, one
   * column for each position of the window, row by row. Padding is zeros. Here and in convolution
   * and pooling, a window that does not fit the padded image is an error.
   */
  Tensor im2col(Window window);

  /**
   * The adjoint of {@link #im2col}: sums these columns back into images of the given height and
   * width.
   */
  Tensor col2im(long height, long width, Window window);

  /**
   * As {@link #conv2d(Tensor, Window)}, with one stride, padding and dilation for both directions.
   */
  Tensor conv2d(Tensor kernel, int stride, int padding, int dilation);

  /**
   * Cross-correlates float images {@code [N, C, H, W]} with a kernel {@code [O, C, height, width]}
   * of the window's size, giving {@code [N, O, H', W']}.
   */
  Tensor conv2d(Tensor kernel, Window window);
}

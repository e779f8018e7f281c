package org.isotensor;

/**
 * The convolutions of a {@link Tensor}, and the unfolding that defines them. Below, {@code G} is
 * the number of groups, and a bias has the shape {@code [O]}.
 */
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

  /**
   * Cross-correlates float sequences {@code [N, C, L]} with a kernel {@code [O, C / G, length]},
   * giving {@code [N, O, L']}.
   */
  Tensor conv1d(Tensor kernel, ConvolutionOptions options);

  /** As {@link #conv1d(Tensor, ConvolutionOptions)}, and adds a bias to each channel. */
  Tensor conv1d(Tensor kernel, Tensor bias, ConvolutionOptions options);

  /**
   * Cross-correlates float images {@code [N, C, H, W]} with a kernel {@code [O, C / G, height,
   * width]}, giving {@code [N, O, H', W']}.
   */
  Tensor conv2d(Tensor kernel, ConvolutionOptions options);

  /** As {@link #conv2d(Tensor, ConvolutionOptions)}, and adds a bias to each channel. */
  Tensor conv2d(Tensor kernel, Tensor bias, ConvolutionOptions options);

  /**
   * Cross-correlates float volumes {@code [N, C, D, H, W]} with a kernel {@code [O, C / G, depth,
   * height, width]}, giving {@code [N, O, D', H', W']}.
   */
  Tensor conv3d(Tensor kernel, ConvolutionOptions options);

  /** As {@link #conv3d(Tensor, ConvolutionOptions)}, and adds a bias to each channel. */
  Tensor conv3d(Tensor kernel, Tensor bias, ConvolutionOptions options);

  /**
   * The adjoint of {@link #conv2d(Tensor, ConvolutionOptions)}: spreads float images {@code [N, C,
   * H, W]} by a kernel {@code [C, O / G, height, width]}, giving {@code [N, O, H', W']}. Here
   * {@code H' = (H - 1) * stride + (height - 1) * dilation + 1}, less the padding at both ends,
   * plus the output padding.
   */
  Tensor convTranspose2d(Tensor kernel, ConvolutionOptions options);

  /** As {@link #convTranspose2d(Tensor, ConvolutionOptions)}, and adds a bias to each channel. */
  Tensor convTranspose2d(Tensor kernel, Tensor bias, ConvolutionOptions options);
}

package org.isotensor.spi;

import org.isotensor.Shape;
import org.isotensor.Window;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Kernels} of convolution. The three that take a {@link ConvolutionGeometry} work on
 * float images {@code [N, C, ...]}, a kernel {@code [O, C / groups, ...]} and maps {@code [N, O,
 * ...]}, all of rank 4 or all of rank 5. Each computes one of these from the other two, and none
 * should hold the unfolded images of a large batch.
 *
 * @param <H> the engine's type of handle
 */
public sealed interface ConvolutionKernels<H> permits Kernels {
  /** Unfolds float images {@code [N, C, H, W]} to {@code [N, C * height * width, positions]}. */
  default @Nullable H im2col(Operand<H> images, Window window, Shape result) {
    return null;
  }

  /** The adjoint of {@link #im2col}: sums float columns into images {@code [N, C, H, W]}. */
  default @Nullable H col2im(Operand<H> columns, Window window, Shape result) {
    return null;
  }

  /**
   * Cross-correlates float images {@code [N, C, H, W]} with {@code [O, C, height, width]}. A call
   * that this declines is offered to {@link #convolution}, so an engine needs only one of the two.
   */
  default @Nullable H conv2d(Operand<H> images, Operand<H> kernel, Window window, Shape result) {
    return null;
  }

  /** Cross-correlates images with a kernel, giving the maps. */
  default @Nullable H convolution(
      Operand<H> images, Operand<H> kernel, ConvolutionGeometry geometry, Shape result) {
    return null;
  }

  /**
   * Gives the gradient of {@link #convolution} for its images, from that of its maps. This is also
   * the transposed convolution. A pixel that no position reads gets 0.
   */
  default @Nullable H convolutionInputGradient(
      Operand<H> maps, Operand<H> kernel, ConvolutionGeometry geometry, Shape result) {
    return null;
  }

  /** Gives the gradient of {@link #convolution} for its kernel, from that of its maps. */
  default @Nullable H convolutionKernelGradient(
      Operand<H> images, Operand<H> maps, ConvolutionGeometry geometry, Shape result) {
    return null;
  }
}

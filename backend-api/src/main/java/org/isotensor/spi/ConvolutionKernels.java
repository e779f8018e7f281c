package org.isotensor.spi;

import org.isotensor.Shape;
import org.isotensor.Window;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Kernels} of convolution.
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

  /** Cross-correlates float images {@code [N, C, H, W]} with {@code [O, C, height, width]}. */
  default @Nullable H conv2d(Operand<H> images, Operand<H> kernel, Window window, Shape result) {
    return null;
  }
}

package org.isotensor.spi;

import org.isotensor.Interpolation;
import org.isotensor.Shape;
import org.isotensor.Window;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Kernels} of pooling and resizing. A call that {@link #maxPool2d} or {@link #avgPool2d}
 * declines is offered to {@link #pool}, so an engine that has that one needs neither.
 *
 * @param <H> the engine's type of handle
 */
public sealed interface PoolingKernels<H> permits Kernels {
  /** Takes the maximum of each window, which has no padding or dilation, of floats; NaN wins. */
  default @Nullable H maxPool2d(Operand<H> images, Window window, Shape result) {
    return null;
  }

  /** Takes the mean of each window, which has no padding or dilation, of floats. */
  default @Nullable H avgPool2d(Operand<H> images, Window window, Shape result) {
    return null;
  }

  /** Pools floats {@code [N, C, ...]} of rank 4 or 5, with windows of any size. */
  default @Nullable H pool(Operand<H> images, Pool pool, Shape result) {
    return null;
  }

  /**
   * Gives the gradient of {@link #pool} for its images, from that of its result. The pixels that
   * tie for a window's maximum share its gradient equally, and so do its NaNs.
   *
   * @param images those that were pooled, or null for a mean, whose gradient does not need them
   */
  default @Nullable H poolGradient(
      Operand<H> upstream, @Nullable Operand<H> images, Pool pool, Shape result) {
    return null;
  }

  /**
   * Resizes float images {@code [N, C, H, W]}. Adaptive pooling comes as {@link
   * Interpolation#AREA}, and no constant that follows that one is ever offered here.
   */
  default @Nullable H resize(Operand<H> images, Interpolation interpolation, Shape result) {
    return null;
  }

  /** Gives the gradient of {@link #resize} for its images, from that of its result. */
  default @Nullable H resizeGradient(
      Operand<H> upstream, Interpolation interpolation, Shape result) {
    return null;
  }
}

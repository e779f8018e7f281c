package org.isotensor.spi;

import org.isotensor.Shape;
import org.isotensor.Window;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Kernels} of pooling and resizing.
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
}

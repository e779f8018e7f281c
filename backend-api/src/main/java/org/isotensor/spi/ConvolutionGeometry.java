package org.isotensor.spi;

import java.util.List;

/**
 * How a kernel slides over images, for the {@link ConvolutionKernels}. The padding is zeros, and
 * the maps have every position that fits the padded images.
 *
 * @param axes one for each spatial axis, of which there are two or three. A sequence is an image of
 *     height 1
 * @param groups into how many equal groups the channels and the filters are cut
 */
public record ConvolutionGeometry(List<WindowAxis> axes, int groups) {
  /** Copies the list. */
  public ConvolutionGeometry {
    axes = List.copyOf(axes);
  }

  /** Returns whether any axis has padding. */
  public boolean isPadded() {
    return axes.stream().anyMatch(axis -> axis.before() > 0 || axis.after() > 0);
  }
}

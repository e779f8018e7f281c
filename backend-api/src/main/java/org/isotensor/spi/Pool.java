package org.isotensor.spi;

import java.util.List;

/**
 * What the {@link PoolingKernels} take of each window, and where the windows lie. There are two or
 * three spatial axes, and a sequence is an image of height 1.
 *
 * <p>The result's shape tells the number of positions. The last one may reach past the padding, and
 * that part of it never counts. Every window holds a pixel.
 *
 * @param size the window's length along each axis
 * @param axes how it slides along each. The dilation is 1, and each padding less than the size
 */
public record Pool(Kind kind, List<Integer> size, List<WindowAxis> axes) {
  /** The poolings. There will be no more, so an engine may switch over them. */
  public enum Kind {
    /** The maximum of the pixels; NaN wins. */
    MAX,
    /** The mean of the pixels. */
    MEAN,
    /** The mean of the pixels and of the padding, which is zeros. */
    PADDED_MEAN
  }

  /** Copies the lists. */
  public Pool {
    size = List.copyOf(size);
    axes = List.copyOf(axes);
  }
}

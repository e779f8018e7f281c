package org.isotensor;

/**
 * How {@link Tensor#resize} finds a pixel of its result. Each is a mode of PyTorch's {@code
 * interpolate}, and is described for pixel {@code i} of an axis that goes from {@code n} pixels to
 * {@code m}. More may be added.
 */
public enum Interpolation {
  /** Copies the pixel {@code floor(i * (n / m))}, computed in float32 as PyTorch does. */
  NEAREST,

  /**
   * Blends the pixels on both sides of {@code (i + 0.5) * n / m - 0.5}, so that the outer edges of
   * both images coincide. This is {@code align_corners=False}, without antialiasing.
   */
  BILINEAR,

  /**
   * Blends the pixels on both sides of {@code i * (n - 1) / (m - 1)}, so that the centres of the
   * corner pixels coincide. This is {@code align_corners=True}.
   */
  BILINEAR_ALIGNED_CORNERS,

  /** Averages the pixels from {@code floor(i * n / m)} to before {@code ceil((i + 1) * n / m)}. */
  AREA
}

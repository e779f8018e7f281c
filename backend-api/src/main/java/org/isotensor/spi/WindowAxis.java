package org.isotensor.spi;

/**
 * How a window slides along one axis of an image. At position {@code p}, tap {@code t} of the
 * window lies on the pixel {@code p * stride + t * dilation - before}, which is padding if it is
 * outside the image.
 *
 * @param stride the distance between positions
 * @param dilation the distance between taps
 * @param before the padding at the start of the axis
 * @param after the padding at its end
 */
public record WindowAxis(int stride, int dilation, int before, int after) {}

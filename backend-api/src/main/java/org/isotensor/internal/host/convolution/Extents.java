package org.isotensor.internal.host.convolution;

import java.util.List;
import java.util.stream.IntStream;
import org.isotensor.Shape;
import org.isotensor.internal.shape.Shapes;
import org.isotensor.spi.ConvolutionGeometry;
import org.isotensor.spi.WindowAxis;

/**
 * The sizes of a convolution.
 *
 * @param channels those of one group
 * @param filters those of one group
 * @param pixels those of one channel of one image
 * @param positions those of one channel of one map
 * @param isPointwise whether each position reads just the pixel of its own index
 */
public record Extents(
    int batch,
    int groups,
    int channels,
    int filters,
    int taps,
    int pixels,
    int positions,
    List<Direction> directions,
    boolean isPointwise) {

  /** The sizes along one spatial axis. */
  record Direction(int pixels, int taps, int positions, WindowAxis axis) {
    /** Returns the pixel that a tap reads at the first position, which may be on the padding. */
    long offset(int tap) {
      return (long) tap * axis.dilation() - axis.before();
    }

    /** Returns the positions at which a tap does not read the padding. */
    Range inside(int tap) {
      return Range.between(positionsBefore(0, tap), positionsBefore(pixels, tap));
    }

    private int positionsBefore(int pixel, int tap) {
      long count = -Math.floorDiv(offset(tap) - pixel, axis.stride());
      return (int) Math.max(0, Math.min(positions, count));
    }

    private boolean isPointwise() {
      return taps == 1 && axis.stride() == 1 && axis.before() == 0 && positions == pixels;
    }
  }

  /** No shape may be empty. */
  public static Extents of(Shape images, Shape kernel, Shape maps, ConvolutionGeometry geometry) {
    List<Direction> directions =
        IntStream.range(2, images.rank())
            .mapToObj(
                i ->
                    new Direction(
                        (int) images.dim(i),
                        (int) kernel.dim(i),
                        (int) maps.dim(i),
                        geometry.axes().get(i - 2)))
            .toList();
    return new Extents(
        (int) images.dim(0),
        geometry.groups(),
        (int) kernel.dim(1),
        (int) kernel.dim(0) / geometry.groups(),
        plane(kernel),
        plane(images),
        plane(maps),
        directions,
        directions.stream().allMatch(Direction::isPointwise));
  }

  /** Returns the terms of one group. */
  int terms() {
    return channels * taps;
  }

  /** Returns the pixel at which the first image of a block of positions begins. */
  int origin(Range block) {
    return block.start() / positions * pixels;
  }

  double multiplications() {
    return (double) batch * positions * groups * filters * terms();
  }

  private static int plane(Shape shape) {
    return (int) Shapes.product(shape, 2, shape.rank());
  }
}

package org.isotensor.internal.host.convolution;

import java.util.List;
import org.isotensor.internal.host.convolution.Extents.Direction;

/** Finds the pixels that each tap reads at a block of positions. */
final class Positions {
  private final List<Direction> directions;

  /** For each axis, each position's index along it. */
  private final int[][] coordinates;

  /** Where each position's window would start without padding. Only their sums must fit an int. */
  private final int[] corners;

  Positions(Extents extents, Range block) {
    this.directions = extents.directions();
    this.coordinates = new int[directions.size()][block.count()];
    this.corners = new int[block.count()];
    int inner = 1;
    int pitch = 1;
    for (int axis = directions.size() - 1; axis >= 0; axis--) {
      Direction direction = directions.get(axis);
      for (int i = 0; i < corners.length; i++) {
        coordinates[axis][i] = (block.start() + i) / inner % direction.positions();
        corners[i] += coordinates[axis][i] * direction.axis().stride() * pitch;
      }
      inner *= direction.positions();
      pitch *= direction.pixels();
    }
    for (int i = 0; i < corners.length; i++) {
      corners[i] += (block.start() + i) / inner * pitch;
    }
  }

  Tap tap(int index) {
    int[] along = new int[directions.size()];
    int offset = 0;
    for (int axis = along.length - 1, rest = index, pitch = 1; axis >= 0; axis--) {
      Direction direction = directions.get(axis);
      along[axis] = rest % direction.taps();
      rest /= direction.taps();
      offset += (int) direction.offset(along[axis]) * pitch;
      pitch *= direction.pixels();
    }
    int[] pixels = new int[corners.length];
    for (int i = 0; i < pixels.length; i++) {
      pixels[i] = corners[i] + offset;
    }
    for (int axis = 0; axis < along.length; axis++) {
      Range inside = directions.get(axis).inside(along[axis]);
      if (inside.count() < directions.get(axis).positions()) {
        pad(pixels, coordinates[axis], inside);
      }
    }
    return new Tap(pixels);
  }

  private static void pad(int[] pixels, int[] coordinates, Range inside) {
    for (int i = 0; i < pixels.length; i++) {
      if (coordinates[i] < inside.start() || coordinates[i] >= inside.end()) {
        pixels[i] = Tap.PADDING;
      }
    }
  }
}

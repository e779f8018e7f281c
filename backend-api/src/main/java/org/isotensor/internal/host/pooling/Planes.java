package org.isotensor.internal.host.pooling;

import static org.isotensor.internal.shape.WindowAxes.FIRST_SPATIAL;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.isotensor.Interpolation;
import org.isotensor.Shape;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.parallel.Workers;
import org.isotensor.spi.Pool;

/** The channels of all images, and the taps along each spatial axis that pool or resize them. */
public final class Planes {
  /**
   * So many elements that a tile stays in the second-level cache, and is worth an engine's call.
   */
  private static final int TILE = 4 * Elements.TILE;

  final List<Taps> axes;

  /** The elements of one plane of the images, and of the result. */
  final int pixels;

  final int positions;

  private final Workers workers;
  private final int count;

  private Planes(Workers workers, Shape images, List<Taps> axes) {
    this.workers = workers;
    this.axes = axes;
    this.count = (int) (images.dim(0) * images.dim(1));
    this.pixels = (int) (images.size() / count);
    this.positions = axes.stream().mapToInt(axis -> axis.positions).reduce(1, (a, b) -> a * b);
  }

  public static Planes pooled(Workers workers, Shape images, Pool pool, Shape result) {
    List<Taps> axes = new ArrayList<>();
    for (int i = 0; i < pool.axes().size(); i++) {
      axes.add(
          Taps.windows(
              length(images, i),
              length(result, i),
              pool.size().get(i),
              pool.axes().get(i),
              pool.kind() == Pool.Kind.PADDED_MEAN));
    }
    return new Planes(workers, images, axes);
  }

  public static Planes resized(Workers workers, Shape images, Interpolation how, Shape result) {
    if (how == Interpolation.AREA && length(result, 0) == 1 && length(result, 1) == 1) {
      // The mean of a whole plane takes one pass over one run.
      Taps whole = Taps.resized(length(images, 0) * length(images, 1), 1, how);
      return new Planes(workers, images, List.of(whole));
    }
    Taps rows = Taps.resized(length(images, 0), length(result, 0), how);
    Taps columns = Taps.resized(length(images, 1), length(result, 1), how);
    return new Planes(workers, images, List.of(rows, columns));
  }

  private static int length(Shape shape, int spatialAxis) {
    return (int) shape.dim(FIRST_SPATIAL + spatialAxis);
  }

  int largest() {
    return Math.max(pixels, positions);
  }

  /** Does the work on tiles of whole planes, in parallel. */
  void forEachTile(Consumer<Tile> work) {
    int most = Math.max(1, TILE / largest());
    long taps = axes.stream().mapToLong(Taps::widest).reduce(positions, (a, b) -> a * b);
    workers.forEach(
        count,
        Elements.grain(Math.max(taps, pixels)),
        (start, end) -> {
          for (long first = start; first < end; first += most) {
            try (Tile tile = new Tile((int) first, (int) Math.min(most, end - first))) {
              work.accept(tile);
            }
          }
        });
  }
}

package org.isotensor.internal.sampling;

import org.isotensor.DType;
import org.isotensor.Region;
import org.isotensor.Shape;
import org.isotensor.internal.generator.Streams;
import org.isotensor.internal.shape.Shapes;
import org.isotensor.random.Seed;

/** The part of a random tensor that one call draws. */
public record Shard(Seed seed, Shape whole, Region region) {
  /** So many elements are drawn at once: in float32, a whole tile of the generator's blocks. */
  static final int TILE = 1 << 13;

  /** Returns a region's rows, with all of a last axis of this length. */
  public static Region rowsOf(Region region, long length) {
    long[] size = region.shape().toLongArray();
    long[] start = new long[size.length];
    for (int axis = 0; axis < size.length - 1; axis++) {
      start[axis] = region.start(axis);
    }
    size[size.length - 1] = length;
    return Region.of(start, size);
  }

  /** Returns how many rows of this length make a tile. */
  static int rowsPerTile(int length) {
    return Math.max(1, TILE / length);
  }

  /** Returns the same rows of a tensor whose last axis has another length. */
  Shard withRowsOf(String op, long length) {
    return new Shard(
        seed, Shapes.withDim(op, whole, whole.rank() - 1, length), rowsOf(region, length));
  }

  int size() {
    return (int) region.shape().size();
  }

  int rowLength() {
    return (int) region.shape().dim(-1);
  }

  Streams streams(DType dtype) {
    return new Streams(seed, whole, region, dtype);
  }
}

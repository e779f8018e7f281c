package org.isotensor;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An immutable rectangular block of a larger shape: a start and a size on each axis. */
public final class Region implements Serializable {
  private static final long serialVersionUID = 1;

  private final long[] start;
  private final Shape shape;

  private Region(long[] start, Shape shape) {
    if (start.length != shape.rank() || Arrays.stream(start).anyMatch(index -> index < 0)) {
      throw new IllegalArgumentException(
          "region: start is %s, expected an index of 0 or more for each axis of the size %s"
              .formatted(Arrays.toString(start), shape));
    }
    this.start = start;
    this.shape = shape;
  }

  /**
   * Returns the block that begins at the index {@code start} and has the dimensions {@code size}.
   */
  public static Region of(long[] start, long[] size) {
    Objects.requireNonNull(start, "region: start is null");
    Objects.requireNonNull(size, "region: size is null");
    return new Region(start.clone(), Shape.of(size));
  }

  /** Returns the block that is the whole of {@code shape}. */
  public static Region all(Shape shape) {
    Objects.requireNonNull(shape, "region: shape is null");
    return new Region(new long[shape.rank()], shape);
  }

  /** Returns the first index on an axis; a negative axis counts from the end. */
  public long start(int axis) {
    if (axis < -start.length || axis >= start.length) {
      throw new IllegalArgumentException(this + " has no axis " + axis);
    }
    return start[axis < 0 ? axis + start.length : axis];
  }

  /** Returns the block's own dimensions. */
  public Shape shape() {
    return shape;
  }

  /** Returns whether this block has the rank of {@code whole} and lies inside it. */
  public boolean isWithin(Shape whole) {
    if (whole.rank() != start.length) {
      return false;
    }
    for (int axis = 0; axis < start.length; axis++) {
      if (start[axis] > whole.dim(axis) - shape.dim(axis)) {
        return false;
      }
    }
    return true;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Region region
        && Arrays.equals(start, region.start)
        && shape.equals(region.shape);
  }

  @Override
  public int hashCode() {
    return 31 * Arrays.hashCode(start) + shape.hashCode();
  }

  @Override
  public String toString() {
    return "Region(start " + Arrays.toString(start) + ", size " + shape + ")";
  }

  private Object readResolve() {
    return new Region(start.clone(), shape);
  }
}

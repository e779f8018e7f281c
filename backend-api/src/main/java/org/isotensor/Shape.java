package org.isotensor;

import static java.util.stream.Collectors.joining;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The immutable dimensions of a tensor, outermost first. A shape may describe up to 2^63 - 1
 * elements, more than one tensor can hold, so that a {@link Region} of it can be generated.
 */
public final class Shape implements Serializable {
  /** The largest number of axes. */
  public static final int MAX_RANK = 8;

  private static final long serialVersionUID = 1;

  private final long[] dims;
  private final transient long size;

  private Shape(long[] dims) {
    if (dims.length > MAX_RANK) {
      throw invalid(dims, "has rank " + dims.length + ", expected at most " + MAX_RANK);
    }
    // Zeros are left out of the check, so that every product of some of the axes fits too.
    long product = 1;
    boolean empty = false;
    for (long dim : dims) {
      if (dim < 0) {
        throw invalid(dims, "has the dimension " + dim + ", expected 0 or more");
      }
      if (dim == 0) {
        empty = true;
      } else if (Math.multiplyHigh(product, dim) != 0 || product * dim < 0) {
        throw invalid(dims, "overflows, expected a product of at most 2^63 - 1");
      } else {
        product *= dim;
      }
    }
    this.dims = dims;
    this.size = empty ? 0 : product;
  }

  /**
   * Returns the shape with these dimensions; none gives the shape of a scalar.
   *
   * @throws IllegalArgumentException if there are more than {@link #MAX_RANK}, one is negative, or
   *     their product overflows
   */
  public static Shape of(long... dims) {
    return new Shape(Objects.requireNonNull(dims, "shape: dims is null").clone());
  }

  /**
   * Returns the shape that these broadcast to; none gives the shape of a scalar. They are aligned
   * at their last axes, and an axis that is missing or has length 1 takes the length of the others.
   *
   * @throws IllegalArgumentException if they have two other lengths on one axis
   */
  public static Shape broadcast(Shape... shapes) {
    int rank = 0;
    for (Shape shape : Objects.requireNonNull(shapes, "broadcast: shapes is null")) {
      rank = Math.max(rank, Objects.requireNonNull(shape, "broadcast: a shape is null").rank());
    }
    long[] common = new long[rank];
    Arrays.fill(common, 1);
    for (Shape shape : shapes) {
      int axis = rank - shape.rank();
      for (long dim : shape.dims) {
        if (common[axis] == 1) {
          common[axis] = dim;
        } else if (dim != 1 && dim != common[axis]) {
          throw new IllegalArgumentException(
              "broadcast: the shapes %s do not broadcast: %s meets %s, expected equal lengths or 1"
                  .formatted(
                      Arrays.stream(shapes).map(Shape::toString).collect(joining(" and ")),
                      common[axis],
                      dim));
        }
        axis++;
      }
    }
    return new Shape(common);
  }

  /** Returns the number of axes. */
  public int rank() {
    return dims.length;
  }

  /** Returns the length of an axis; a negative axis counts from the end. */
  public long dim(int axis) {
    if (axis < -dims.length || axis >= dims.length) {
      throw invalid(dims, "has no axis " + axis + ", its rank is " + dims.length);
    }
    return dims[axis < 0 ? axis + dims.length : axis];
  }

  /** Returns the number of elements, which is 1 for a scalar. */
  public long size() {
    return size;
  }

  /** Returns a copy of the dimensions. */
  public long[] toLongArray() {
    return dims.clone();
  }

  /**
   * Returns the dimensions as {@code int}s.
   *
   * @throws IllegalArgumentException if one does not fit
   */
  public int[] toIntArray() {
    int[] narrow = new int[dims.length];
    for (int axis = 0; axis < dims.length; axis++) {
      if (dims[axis] > Integer.MAX_VALUE) {
        throw invalid(dims, "has the dimension " + dims[axis] + ", expected one that fits an int");
      }
      narrow[axis] = (int) dims[axis];
    }
    return narrow;
  }

  /** Returns the axes reversed, which is how a column-major library sees the same bytes. */
  public Shape toColumnMajor() {
    long[] reversed = new long[dims.length];
    Arrays.setAll(reversed, axis -> dims[dims.length - 1 - axis]);
    return new Shape(reversed);
  }

  /** Moves axis 1 to the end: {@code [N, C, ...]} gives {@code [N, ..., C]}. Needs rank 3. */
  public Shape channelsLast() {
    long[] moved = copyWithChannels();
    System.arraycopy(dims, 2, moved, 1, dims.length - 2);
    moved[dims.length - 1] = dims[1];
    return new Shape(moved);
  }

  /** Moves the last axis to 1: {@code [N, ..., C]} gives {@code [N, C, ...]}. Needs rank 3. */
  public Shape channelsFirst() {
    long[] moved = copyWithChannels();
    System.arraycopy(dims, 1, moved, 2, dims.length - 2);
    moved[1] = dims[dims.length - 1];
    return new Shape(moved);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other || (other instanceof Shape shape && Arrays.equals(dims, shape.dims));
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(dims);
  }

  /** Returns the dimensions in brackets, such as {@code [2, 3]}. */
  @Override
  public String toString() {
    return Arrays.toString(dims);
  }

  private long[] copyWithChannels() {
    if (dims.length < 3) {
      throw invalid(dims, "has rank " + dims.length + ", expected 3 or more to move the channels");
    }
    return dims.clone();
  }

  private Object readResolve() {
    return of(dims);
  }

  private static IllegalArgumentException invalid(long[] dims, String problem) {
    return new IllegalArgumentException("shape " + Arrays.toString(dims) + " " + problem);
  }
}

package org.isotensor.tck.internal;

import org.isotensor.Shape;

/** Index arithmetic, as plain as can be. */
public final class Indices {
  private Indices() {}

  /** Returns the index on each axis of a row-major position. */
  public static long[] unravel(long position, Shape shape) {
    long[] index = new long[shape.rank()];
    long rest = position;
    for (int axis = index.length - 1; axis >= 0; axis--) {
      index[axis] = rest % shape.dim(axis);
      rest /= shape.dim(axis);
    }
    return index;
  }

  /** Returns the row-major position of an index. */
  public static long ravel(long[] index, Shape shape) {
    long position = 0;
    for (int axis = 0; axis < index.length; axis++) {
      position = position * shape.dim(axis) + index[axis];
    }
    return position;
  }

  /** Returns the column-major position of the element at a row-major position. */
  public static int columnMajor(int position, Shape shape) {
    long[] index = unravel(position, shape);
    long moved = 0;
    for (int axis = index.length - 1; axis >= 0; axis--) {
      moved = moved * shape.dim(axis) + index[axis];
    }
    return (int) moved;
  }
}

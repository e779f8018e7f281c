package org.isotensor.internal.shape;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.isotensor.Shape;

/** The axes that a reduction runs over, and the shapes that follow from them. */
public final class Reduced {
  private final Shape whole;
  private final boolean[] marked;
  private final Shape kept;
  private final Shape result;

  private Reduced(Shape whole, boolean[] marked, boolean keepDims) {
    long[] dims = whole.toLongArray();
    Arrays.setAll(dims, axis -> marked[axis] ? 1 : dims[axis]);
    this.whole = whole;
    this.marked = marked;
    this.kept = Shape.of(dims);
    this.result = keepDims ? kept : Shapes.without(whole, marked);
  }

  /** Checks a user's axes of the shape {@code whole}. */
  public static Reduced of(String op, Shape whole, int[] axes, boolean keepDims) {
    return new Reduced(whole, Checks.axes(op, whole, axes), keepDims);
  }

  public boolean has(int axis) {
    return marked[axis];
  }

  public int[] axes() {
    return IntStream.range(0, marked.length).filter(this::has).toArray();
  }

  /** The number of elements that go into each one of the result. */
  public long count() {
    long count = 1;
    for (int axis = 0; axis < marked.length; axis++) {
      count *= marked[axis] ? whole.dim(axis) : 1;
    }
    return count;
  }

  /** The shape with length 1 on the reduced axes. */
  public Shape kept() {
    return kept;
  }

  public Shape result() {
    return result;
  }
}

package org.isotensor.internal.shape;

import java.util.Arrays;
import java.util.Comparator;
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

  /**
   * The permutation that moves the reduced axes to the last of them, and keeps every other order.
   * Axes of length 1 count for nothing, so it moves no element if the rest are neighbours.
   */
  public int[] sideBySide() {
    int end = end();
    return IntStream.range(0, marked.length)
        .boxed()
        .sorted(Comparator.comparingInt(axis -> marked[axis] ? 1 : axis < end ? 0 : 2))
        .mapToInt(Integer::intValue)
        .toArray();
  }

  /** The shape {@code [outer, count, inner]} of a tensor whose axes are {@link #sideBySide}. */
  public Shape lanes() {
    return Shape.of(
        Shapes.product(kept, 0, end()), count(), Shapes.product(kept, end(), marked.length));
  }

  /** The axis after the last reduced one that is longer than 1, or 0 if there is none. */
  private int end() {
    int end = marked.length;
    while (end > 0 && !(marked[end - 1] && whole.dim(end - 1) > 1)) {
      end--;
    }
    return end;
  }

  /** The shape with length 1 on the reduced axes. */
  public Shape kept() {
    return kept;
  }

  public Shape result() {
    return result;
  }
}

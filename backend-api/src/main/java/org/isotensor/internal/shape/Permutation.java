package org.isotensor.internal.shape;

import java.util.Arrays;
import org.isotensor.Shape;

/**
 * A transposition as kernels get it: without axes of length 1, and with axes that stay neighbours
 * merged.
 */
public final class Permutation {
  private final Shape source;
  private final int[] order;

  private Permutation(Shape source, int[] order) {
    this.source = source;
    this.order = order;
  }

  public static Permutation merge(Shape shape, int[] order) {
    // Each run of the result's axes that are neighbours in the source becomes one axis.
    int[] starts = new int[order.length];
    long[] lengths = new long[order.length];
    int runs = 0;
    int expected = -1;
    for (int axis : order) {
      if (shape.dim(axis) == 1) {
        continue;
      }
      if (axis == expected) {
        lengths[runs - 1] *= shape.dim(axis);
      } else {
        starts[runs] = axis;
        lengths[runs++] = shape.dim(axis);
      }
      expected = axis + 1;
      while (expected < order.length && shape.dim(expected) == 1) {
        expected++;
      }
    }
    int[] sorted = Arrays.copyOf(starts, runs);
    Arrays.sort(sorted);
    int[] merged = new int[runs];
    long[] dims = new long[runs];
    for (int run = 0; run < runs; run++) {
      merged[run] = Arrays.binarySearch(sorted, starts[run]);
      dims[merged[run]] = lengths[run];
    }
    return new Permutation(Shape.of(dims), merged);
  }

  public static Shape apply(Shape shape, int[] order) {
    long[] dims = new long[order.length];
    Arrays.setAll(dims, axis -> shape.dim(order[axis]));
    return Shape.of(dims);
  }

  public static int[] swappingLastTwo(int rank) {
    int[] order = new int[rank];
    Arrays.setAll(order, axis -> axis < rank - 2 ? axis : 2 * rank - 3 - axis);
    return order;
  }

  public static int[] inverse(int[] order) {
    int[] inverse = new int[order.length];
    for (int axis = 0; axis < order.length; axis++) {
      inverse[order[axis]] = axis;
    }
    return inverse;
  }

  /** Whether no element moves. */
  public boolean isIdentity() {
    return order.length <= 1;
  }

  public Shape source() {
    return source;
  }

  public int[] order() {
    return order.clone();
  }

  public Shape result() {
    return apply(source, order);
  }
}

package org.isotensor.internal.shape;

import java.util.Arrays;
import org.isotensor.Shape;
import org.jspecify.annotations.Nullable;

/**
 * Argument checks, whose messages name the operation, the argument, its value and what was
 * expected.
 */
public final class Checks {
  private Checks() {}

  public static IllegalArgumentException invalid(
      String op, String argument, Object given, String expected) {
    return new IllegalArgumentException(
        op + ": " + argument + " is " + given + ", expected " + expected);
  }

  public static <T> T notNull(String op, String argument, @Nullable T value) {
    if (value == null) {
      throw new NullPointerException(op + ": " + argument + " is null");
    }
    return value;
  }

  public static void atLeast(String op, String argument, long value, long least) {
    if (value < least) {
      throw invalid(op, argument, value, least + " or more");
    }
  }

  public static void rank(String op, String argument, Shape shape, int rank, String axes) {
    if (shape.rank() != rank) {
      throw invalid(op, "the shape of " + argument, shape, axes);
    }
  }

  /** Returns an axis of a shape, counted from the start. */
  public static int axis(String op, Shape shape, int axis) {
    int rank = shape.rank();
    if (rank > 0 && (axis < -rank || axis >= rank)) {
      throw invalid(op, "axis", axis, -rank + " to " + (rank - 1) + " for the shape " + shape);
    }
    return axis(op, axis, rank);
  }

  public static int axis(String op, int axis, int rank) {
    if (axis < -rank || axis >= rank) {
      throw invalid(
          op,
          "axis",
          axis,
          rank == 0 ? "none, since a scalar has no axes" : -rank + " to " + (rank - 1));
    }
    return axis < 0 ? axis + rank : axis;
  }

  /** Returns, for each axis of a shape, whether {@code axes} names it. */
  public static boolean[] axes(String op, Shape shape, int[] axes) {
    boolean[] named = new boolean[shape.rank()];
    for (int axis : notNull(op, "axes", axes)) {
      int index = axis(op, shape, axis);
      if (named[index]) {
        throw invalid(op, "axes", Arrays.toString(axes), "each axis at most once");
      }
      named[index] = true;
    }
    return named;
  }

  public static void thread(String op, String what, Thread owner) {
    if (Thread.currentThread() != owner) {
      throw new IllegalStateException(
          op
              + ": the "
              + what
              + " belongs to the thread \""
              + owner.getName()
              + "\", not to \""
              + Thread.currentThread().getName()
              + "\"");
    }
  }
}

package org.isotensor.internal.core;

import java.util.Arrays;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.jspecify.annotations.Nullable;

/**
 * Argument checks, whose messages name the operation, the argument, its value and what was
 * expected.
 */
final class Checks {
  private Checks() {}

  static IllegalArgumentException invalid(
      String op, String argument, Object given, String expected) {
    return new IllegalArgumentException(
        op + ": " + argument + " is " + given + ", expected " + expected);
  }

  static <T> T notNull(String op, String argument, @Nullable T value) {
    if (value == null) {
      throw new NullPointerException(op + ": " + argument + " is null");
    }
    return value;
  }

  static void atLeast(String op, String argument, long value, long least) {
    if (value < least) {
      throw invalid(op, argument, value, least + " or more");
    }
  }

  static void floats(String op, CoreTensor x) {
    dtype(op, x, x.dtype().isFloat(), "a float dtype");
  }

  static void numbers(String op, CoreTensor x) {
    dtype(op, x, x.dtype() != DType.BOOL, "a float or integer dtype");
  }

  static void bools(String op, CoreTensor x) {
    dtype(op, x, x.dtype() == DType.BOOL, "bool");
  }

  /** Checks that the tensor an operation is called on is open and has a dtype that it takes. */
  static void dtype(String op, CoreTensor x, boolean allowed, String expected) {
    x.checkOpen(op);
    if (!allowed) {
      throw invalid(op, "the tensor's dtype", x.dtype(), expected + "; use cast");
    }
  }

  /** Returns an argument that is an open tensor with the backend and dtype of {@code x}. */
  static CoreTensor like(String op, CoreTensor x, String argument, Tensor tensor) {
    x.checkOpen(op);
    CoreTensor other = x.core.own(op, argument, tensor);
    if (other.dtype() != x.dtype()) {
      throw invalid(op, "the dtype of " + argument, other.dtype(), x.dtype() + "; use cast");
    }
    return other;
  }

  static void rank(String op, String argument, Shape shape, int rank, String axes) {
    if (shape.rank() != rank) {
      throw invalid(op, "the shape of " + argument, shape, axes);
    }
  }

  /** Returns an axis of an open tensor, counted from the start. */
  static int axis(String op, CoreTensor x, int axis) {
    x.checkOpen(op);
    int rank = x.shape().rank();
    if (rank > 0 && (axis < -rank || axis >= rank)) {
      throw invalid(op, "axis", axis, -rank + " to " + (rank - 1) + " for the shape " + x.shape());
    }
    return axis(op, axis, rank);
  }

  static int axis(String op, int axis, int rank) {
    if (axis < -rank || axis >= rank) {
      throw invalid(
          op,
          "axis",
          axis,
          rank == 0 ? "none, since a scalar has no axes" : -rank + " to " + (rank - 1));
    }
    return axis < 0 ? axis + rank : axis;
  }

  /** Returns, for each axis of an open tensor, whether {@code axes} names it. */
  static boolean[] axes(String op, CoreTensor x, int[] axes) {
    x.checkOpen(op);
    boolean[] named = new boolean[x.shape().rank()];
    for (int axis : notNull(op, "axes", axes)) {
      int index = axis(op, x, axis);
      if (named[index]) {
        throw invalid(op, "axes", Arrays.toString(axes), "each axis at most once");
      }
      named[index] = true;
    }
    return named;
  }

  static void thread(String op, String what, Thread owner) {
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

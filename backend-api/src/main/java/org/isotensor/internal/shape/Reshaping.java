package org.isotensor.internal.shape;

import java.util.Arrays;
import org.isotensor.Shape;

/** Works out the shape that a user's dimensions stand for. */
public final class Reshaping {
  private static final String OP = "reshape";

  private Reshaping() {}

  /** Returns the shape with the elements of {@code from}; one of the dimensions may be -1. */
  public static Shape infer(Shape from, long[] given) {
    long[] dims = Checks.notNull(OP, "dims", given).clone();
    int unknown = -1;
    for (int axis = 0; axis < dims.length; axis++) {
      if (dims[axis] == -1 && unknown < 0) {
        unknown = axis;
        dims[axis] = 1;
      } else if (dims[axis] < 0) {
        throw invalid(given, "lengths of 0 or more, and at most one -1");
      }
    }
    Shape shape;
    try {
      shape = Shape.of(dims);
    } catch (IllegalArgumentException e) {
      throw invalid(
          given, "rank " + Shape.MAX_RANK + " at most, and a product that does not overflow");
    }
    if (unknown >= 0) {
      if (shape.size() == 0) {
        throw invalid(given, "no 0 beside -1, which any length would then fit");
      }
      shape = Shapes.withDim(OP, shape, unknown, from.size() / shape.size());
    }
    if (shape.size() != from.size()) {
      throw doesNotFit(from, given);
    }
    return shape;
  }

  /** Returns {@code to}, which must have the elements of {@code from}. */
  public static Shape check(Shape from, Shape to) {
    if (Checks.notNull(OP, "shape", to).size() != from.size()) {
      throw doesNotFit(from, to.toLongArray());
    }
    return to;
  }

  private static IllegalArgumentException doesNotFit(Shape from, long[] dims) {
    return invalid(dims, "a shape with the " + from.size() + " elements of " + from);
  }

  private static IllegalArgumentException invalid(long[] dims, String expected) {
    return Checks.invalid(OP, "dims", Arrays.toString(dims), expected);
  }
}

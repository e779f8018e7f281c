package org.isotensor.internal.core;

import java.util.Arrays;
import org.isotensor.Layout;
import org.isotensor.Shape;

/** Operations that give the same elements another shape. In row-major order none of them copies. */
final class ShapeOps {
  private ShapeOps() {}

  /** Returns {@code x} under a shape with as many elements. */
  static CoreTensor view(String op, CoreTensor x, Shape shape) {
    x.core.checkRank(op, shape);
    CoreTensor y = x.alias(op, shape);
    Derivation derivation = x.core.derive(y, x);
    if (derivation != null) {
      Shape before = x.shape();
      derivation.from(x, g -> g.reshape(before));
    }
    return y;
  }

  static CoreTensor reshape(CoreTensor x, Shape shape) {
    x.checkOpen("reshape");
    if (Checks.notNull("reshape", "shape", shape).size() != x.shape().size()) {
      throw doesNotFit(x, shape);
    }
    return view("reshape", x, shape);
  }

  static CoreTensor reshape(CoreTensor x, Layout layout, long[] dims) {
    String op = "reshape";
    x.checkOpen(op);
    Shape shape = infer(x, Checks.notNull(op, "dims", dims));
    if (Checks.notNull(op, "layout", layout) == Layout.ROW_MAJOR) {
      return view(op, x, shape);
    }
    x.core.checkRank(op, shape);
    return x.core.compose(() -> x.transpose().reshape(shape.toColumnMajor()).transpose());
  }

  static CoreTensor squeeze(CoreTensor x) {
    return squeeze(
        x,
        Arrays.stream(Shapes.allAxes(x.shape()))
            .filter(axis -> x.shape().dim(axis) == 1)
            .toArray());
  }

  static CoreTensor squeeze(CoreTensor x, int[] axes) {
    String op = "squeeze";
    boolean[] removed = Checks.axes(op, x, axes);
    if (Arrays.stream(axes).anyMatch(axis -> x.shape().dim(axis) != 1)) {
      throw Checks.invalid(
          op, "axes", Arrays.toString(axes), "axes of length 1 in the shape " + x.shape());
    }
    return view(op, x, Shapes.without(x.shape(), removed));
  }

  static CoreTensor expandDims(String op, CoreTensor x, int axis) {
    x.checkOpen(op);
    int position = Checks.axis(op, axis, x.shape().rank() + 1);
    return view(op, x, Shapes.splice(op, x.shape(), position, position, 1));
  }

  private static Shape infer(CoreTensor x, long[] given) {
    String op = "reshape";
    long[] dims = given.clone();
    int unknown = -1;
    for (int axis = 0; axis < dims.length; axis++) {
      if (dims[axis] == -1 && unknown < 0) {
        unknown = axis;
        dims[axis] = 1;
      } else if (dims[axis] < 0) {
        throw Checks.invalid(
            op, "dims", Arrays.toString(given), "lengths of 0 or more, and at most one -1");
      }
    }
    Shape shape;
    try {
      shape = Shape.of(dims);
    } catch (IllegalArgumentException e) {
      throw Checks.invalid(
          op,
          "dims",
          Arrays.toString(given),
          "rank " + Shape.MAX_RANK + " at most, and a product that does not overflow");
    }
    if (unknown >= 0) {
      if (shape.size() == 0) {
        throw Checks.invalid(
            op, "dims", Arrays.toString(given), "no 0 beside -1, which any length would then fit");
      }
      shape = Shapes.withDim(op, shape, unknown, x.shape().size() / shape.size());
    }
    if (shape.size() != x.shape().size()) {
      throw doesNotFit(x, Arrays.toString(given));
    }
    return shape;
  }

  private static IllegalArgumentException doesNotFit(CoreTensor x, Object dims) {
    return Checks.invalid(
        "reshape",
        "dims",
        dims,
        "a shape with the " + x.shape().size() + " elements of " + x.shape());
  }
}

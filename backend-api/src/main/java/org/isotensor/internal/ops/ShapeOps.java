package org.isotensor.internal.ops;

import java.util.Arrays;
import org.isotensor.Layout;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.runtime.Composition;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.Checks;
import org.isotensor.internal.shape.Reshaping;
import org.isotensor.internal.shape.Shapes;

/** Operations that give the same elements another shape. In row-major order none of them copies. */
public interface ShapeOps extends Tensor {
  @Override
  default Tensor reshape(long... dims) {
    return Value.open("reshape", this).view("reshape", Reshaping.infer(shape(), dims));
  }

  @Override
  default Tensor reshape(Shape shape) {
    return Value.open("reshape", this).view("reshape", Reshaping.check(shape(), shape));
  }

  static Tensor reshape(Value x, Layout layout, long[] dims) {
    String op = "reshape";
    Shape shape = Reshaping.infer(x.shape(), dims);
    if (Checks.notNull(op, "layout", layout) == Layout.ROW_MAJOR) {
      return x.view(op, shape);
    }
    x.core.checkRank(op, shape);
    return Composition.of(
        x.core, op, () -> x.transpose().reshape(shape.toColumnMajor()).transpose());
  }

  @Override
  default Tensor squeeze() {
    return squeeze(
        Arrays.stream(Shapes.allAxes(shape())).filter(axis -> shape().dim(axis) == 1).toArray());
  }

  @Override
  default Tensor squeeze(int... axes) {
    String op = "squeeze";
    Value x = Value.open(op, this);
    boolean[] removed = Checks.axes(op, shape(), axes);
    if (Arrays.stream(axes).anyMatch(axis -> shape().dim(axis) != 1)) {
      throw Checks.invalid(
          op, "axes", Arrays.toString(axes), "axes of length 1 in the shape " + shape());
    }
    return x.view(op, Shapes.without(shape(), removed));
  }

  @Override
  default Tensor expandDims(int axis) {
    String op = "expandDims";
    Value x = Value.open(op, this);
    int position = Checks.axis(op, axis, shape().rank() + 1);
    return x.view(op, Shapes.splice(op, shape(), position, position, 1));
  }
}

package org.isotensor.internal.core;

import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.TopK;
import org.isotensor.spi.Extreme;

/** Operations that find where elements stand in the order along an axis. */
final class OrderOps {
  private OrderOps() {}

  static CoreTensor argExtreme(Extreme which, CoreTensor x, int axis) {
    String op = "arg" + OpNames.of(which);
    int along = Checks.axis(op, x, axis);
    if (x.shape().dim(along) == 0) {
      throw Checks.invalid(op, "the tensor's shape", x.shape(), "elements along axis " + axis);
    }
    if (x.dtype() == DType.BOOL) {
      return UnaryOps.onIntegers(op, x, ints -> argExtreme(which, ints, axis));
    }
    Shape lanes = Shapes.around(x.shape(), along);
    Shape shape = Shapes.splice(op, x.shape(), along, along + 1);
    return new Launch(x.core, op, DType.INT64, shape, Shape.of(lanes.dim(0), lanes.dim(2)))
        .run(x, lanes, (kernels, in) -> kernels.argExtreme(which, in));
  }

  static CoreTensor argsort(String op, CoreTensor x, int axis, boolean descending) {
    Shape lanes = Shapes.around(x.shape(), Checks.axis(op, x, axis));
    if (x.dtype() == DType.BOOL) {
      return UnaryOps.onIntegers(op, x, ints -> argsort(op, ints, axis, descending));
    }
    return new Launch(x.core, op, DType.INT64, x.shape(), lanes)
        .run(x, lanes, (kernels, in) -> kernels.argsort(in, descending));
  }

  static TopK topK(CoreTensor x, int k, int axis) {
    String op = "topK";
    long length = x.shape().dim(Checks.axis(op, x, axis));
    if (k < 0 || k > length) {
      throw Checks.invalid(op, "k", k, "0 to " + length + ", the length of axis " + axis);
    }
    try (CoreScope scope = new CoreScope(x.core)) {
      CoreTensor indices = argsort(op, x, axis, true).slice(axis, 0, k);
      return new TopK(scope.keepResult(x.takeAlongAxis(indices, axis)), scope.keepResult(indices));
    }
  }
}

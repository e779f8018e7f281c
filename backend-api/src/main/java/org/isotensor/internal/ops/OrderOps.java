package org.isotensor.internal.ops;

import static org.isotensor.internal.shape.DTypeSet.ANY;
import static org.isotensor.internal.shape.DTypeSet.NUMBERS;

import java.util.List;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.TopK;
import org.isotensor.internal.runtime.Composition;
import org.isotensor.internal.runtime.Launch;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.Checks;
import org.isotensor.internal.shape.Shapes;
import org.isotensor.spi.Extreme;

/** Operations that follow the order of the elements along an axis. Bools count as 0 and 1. */
public interface OrderOps extends Tensor {
  Operation ARGMAX = Operation.of("argmax", ANY, x -> x.argmax(1)).withKernelFor(NUMBERS);

  @Override
  default Tensor argmax(int axis) {
    return position(ARGMAX, Extreme.MAX, this, axis);
  }

  Operation ARGMIN = Operation.of("argmin", ANY, x -> x.argmin(1)).withKernelFor(NUMBERS);

  @Override
  default Tensor argmin(int axis) {
    return position(ARGMIN, Extreme.MIN, this, axis);
  }

  private static Tensor position(Operation operation, Extreme which, Tensor receiver, int axis) {
    String op = operation.name();
    Value x = operation.receiver(receiver);
    int along = Checks.axis(op, x.shape(), axis);
    if (x.shape().dim(along) == 0) {
      throw Checks.invalid(op, "the tensor's shape", x.shape(), "elements along axis " + axis);
    }
    if (!operation.hasKernelFor(x)) {
      return operation.inDType(DType.INT32, x, ints -> position(operation, which, ints, axis));
    }
    if (x.isNarrow()) {
      return Narrow.compose(op, x, wide -> position(operation, which, wide, axis));
    }
    Shape lanes = Shapes.around(x.shape(), along);
    Shape shape = Shapes.splice(op, x.shape(), along, along + 1);
    return new Launch(x.core, op, DType.INT64, shape, Shape.of(lanes.dim(0), lanes.dim(2)))
        .offeredIf(!x.isWidened())
        .run(x, lanes, (kernels, in) -> kernels.argExtreme(which, in));
  }

  Operation ARGSORT = Operation.of("argsort", ANY, x -> x.argsort(1)).withKernelFor(NUMBERS);

  @Override
  default Tensor argsort(int axis) {
    return order(this, axis, /* descending= */ false);
  }

  @Override
  default Tensor argsortDescending(int axis) {
    String op = "argsortDescending";
    Value x = Value.open(op, this);
    Checks.axis(op, shape(), axis);
    return Composition.of(x.core, op, () -> order(x, axis, /* descending= */ true));
  }

  @Override
  default Tensor sort(int axis) {
    return sorted("sort", axis, /* descending= */ false);
  }

  @Override
  default Tensor sortDescending(int axis) {
    return sorted("sortDescending", axis, /* descending= */ true);
  }

  private Tensor sorted(String op, int axis, boolean descending) {
    Value x = Value.open(op, this);
    Checks.axis(op, shape(), axis);
    return Composition.of(x.core, op, () -> takeAlongAxis(order(x, axis, descending), axis));
  }

  /** To find more than one in so many elements, sorting all of them is no slower. */
  int LEAST_SHARE_WORTH_SORTING = 4;

  @Override
  default TopK topK(int k, int axis) {
    String op = "topK";
    Value x = Value.open(op, this);
    long length = shape().dim(Checks.axis(op, shape(), axis));
    if (k < 0 || k > length) {
      throw Checks.invalid(op, "k", k, "0 to " + length + ", the length of axis " + axis);
    }
    List<Tensor> both =
        Composition.ofSeveral(
            x.core,
            op,
            () -> {
              Tensor indices =
                  k <= length / LEAST_SHARE_WORTH_SORTING && dtype() != DType.BOOL
                      ? largest(x, k, Checks.axis(op, shape(), axis))
                      : order(x, axis, /* descending= */ true).slice(axis, 0, k);
              return List.of(takeAlongAxis(indices, axis), indices);
            });
    return new TopK(both.get(0), both.get(1));
  }

  /** The host selects, since no engine promises the order of ties and of NaN. */
  private static Tensor largest(Value x, int k, int axis) {
    String op = "topK";
    Shape lanes = Shapes.around(x.shape(), axis);
    Value rows = Narrow.widen(op, x.stopGradient().reshape(lanes).transpose(0, 2, 1));
    Shape matrix = Shape.of(lanes.dim(0) * lanes.dim(2), lanes.dim(1));
    return new Launch(
            x.core,
            op,
            DType.INT64,
            Shape.of(lanes.dim(0), lanes.dim(2), k),
            Shape.of(matrix.dim(0), k))
        .offeredIf(false)
        .run(rows, matrix, (kernels, in) -> x.core.host.topK(in, k))
        .transpose(0, 2, 1)
        .reshape(Shapes.withDim(op, x.shape(), axis, k));
  }

  private static Tensor order(Tensor receiver, int axis, boolean descending) {
    String op = ARGSORT.name();
    Value x = ARGSORT.receiver(receiver);
    Shape lanes = Shapes.around(x.shape(), Checks.axis(op, x.shape(), axis));
    if (!ARGSORT.hasKernelFor(x)) {
      return ARGSORT.inDType(DType.INT32, x, ints -> order(ints, axis, descending));
    }
    if (x.isNarrow()) {
      return Narrow.compose(op, x, wide -> order(wide, axis, descending));
    }
    return new Launch(x.core, op, DType.INT64, x.shape(), lanes)
        .run(x, lanes, (kernels, in) -> kernels.argsort(in, descending));
  }
}

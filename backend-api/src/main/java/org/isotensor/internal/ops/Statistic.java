package org.isotensor.internal.ops;

import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.host.HostKernels;
import org.isotensor.internal.runtime.Launch;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.DTypeSet;
import org.isotensor.internal.shape.Reduced;
import org.isotensor.internal.shape.Shapes;
import org.isotensor.internal.transfer.Constants;
import org.isotensor.spi.Operand;

/**
 * A reduction that needs all its elements at once, and so takes its axes together as one line.
 *
 * @param gives the result's dtype for each dtype that it takes
 * @param ofNothing the result of an empty line
 * @param ofLanes reduces axis 1 of {@code [outer, n, inner]}, which is not empty
 */
record Statistic(
    String name,
    DTypeSet takes,
    UnaryOperator<DType> gives,
    Number ofNothing,
    Function<Value, Tensor> ofLanes) {
  static Statistic ofFloats(String name, double ofNothing, Function<Value, Tensor> ofLanes) {
    return new Statistic(name, DTypeSet.FLOATS, UnaryOperator.identity(), ofNothing, ofLanes);
  }

  Tensor of(Tensor receiver, int[] axes) {
    return reduce(receiver, axes, /* keepDims= */ false);
  }

  Tensor keepingDims(Tensor receiver, int[] axes) {
    return reduce(receiver, axes, /* keepDims= */ true);
  }

  private Tensor reduce(Tensor receiver, int[] axes, boolean keepDims) {
    Value x = Value.open(name, receiver, takes);
    Reduced over = Reduced.of(name, x.shape(), axes, keepDims);
    DType dtype = gives.apply(x.dtype());
    x.core.checkResult(name, dtype, over.result());
    if (x.shape().size() == 0) {
      return Constants.constant(x.core, name, ofNothing, dtype, over.result()).flatIn(x);
    }
    return Narrow.compose(
        name,
        x,
        wide -> {
          Tensor lanes = wide.transpose(over.sideBySide()).reshape(over.lanes());
          return ofLanes.apply(Value.of(lanes)).reshape(over.result());
        });
  }

  /** Runs a host kernel that gives {@code [outer, 1, inner]}. */
  static Value onHost(
      String op,
      Value lanes,
      DType dtype,
      BiFunction<HostKernels<Object>, Operand<Object>, Object> kernel) {
    Shape shape = Shapes.withDim(op, lanes.shape(), 1, 1);
    return new Launch(lanes.core, op, dtype, shape, shape)
        .offeredIf(false)
        .run(lanes, lanes.shape(), (kernels, in) -> kernel.apply(lanes.core.host, in));
  }
}

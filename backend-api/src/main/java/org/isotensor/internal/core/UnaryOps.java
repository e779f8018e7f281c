package org.isotensor.internal.core;

import java.util.function.UnaryOperator;
import org.isotensor.DType;
import org.isotensor.spi.UnaryOp;

/** Functions of one tensor, element by element. */
final class UnaryOps {
  private UnaryOps() {}

  static CoreTensor apply(UnaryOp function, CoreTensor x) {
    String op = OpNames.of(function);
    switch (function) {
      case NOT -> Checks.bools(op, x);
      case NEG, ABS, SIGN, SQUARE, FLOOR, CEIL, ROUND, RELU -> Checks.numbers(op, x);
      default -> Checks.floats(op, x);
    }
    if (!kernelTakes(function, x.dtype())) {
      return function == UnaryOp.RELU ? x.maximum(0) : x.alias(op, x.shape());
    }
    CoreTensor y =
        Launch.like(x, op, x.shape(), x.stored)
            .run(x, x.stored, (kernels, in) -> kernels.unary(function, in));
    Derivation derivation = x.core.derive(y, x);
    if (derivation != null) {
      ElementwiseGradients.unary(derivation, function, x, y);
    }
    return y;
  }

  static boolean kernelTakes(UnaryOp function, DType dtype) {
    return switch (function) {
      case NOT -> dtype == DType.BOOL;
      case NEG, ABS, SIGN, SQUARE -> dtype != DType.BOOL;
      default -> dtype.isFloat();
    };
  }

  static CoreTensor cast(String op, CoreTensor x, DType dtype) {
    x.checkOpen(op);
    DType from = x.dtype();
    if (dtype == from) {
      return ShapeOps.view(op, x, x.shape());
    }
    CoreTensor y =
        new Launch(x.core, op, dtype, x.shape(), x.stored)
            .run(x, x.stored, (kernels, in) -> kernels.cast(in, dtype));
    Derivation derivation = x.core.derive(y, x);
    if (derivation != null) {
      derivation.from(x, g -> g.cast(from));
    }
    return y;
  }

  /** Applies an operation on ordered values to bools, as the integers 0 and 1. */
  static CoreTensor onIntegers(String op, CoreTensor bools, UnaryOperator<CoreTensor> operation) {
    return bools.core.compose(() -> operation.apply(cast(op, bools, DType.INT32)));
  }
}

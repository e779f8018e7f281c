package org.isotensor.internal.core;

import org.isotensor.DType;
import org.isotensor.Layout;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.spi.BinaryOp;
import org.isotensor.spi.Comparison;
import org.isotensor.spi.Kernels;
import org.isotensor.spi.Operand;
import org.jspecify.annotations.Nullable;

/** Functions of two or three tensors that broadcast. */
final class BinaryOps {
  @FunctionalInterface
  private interface BroadcastKernel {
    @Nullable Object on(
        Kernels<Object> kernels, Operand<Object> a, Operand<Object> b, Shape result);
  }

  private BinaryOps() {}

  static CoreTensor apply(BinaryOp function, CoreTensor a, Tensor other) {
    String op = OpNames.of(function);
    CoreTensor b = Checks.like(op, a, "other", other);
    checkDType(op, function, a);
    Shape shape = Broadcast.shapeOf(op, a.shape(), b.shape());
    if (!kernelTakes(function, a.dtype())) {
      return UnaryOps.onIntegers(
          op, a, ints -> apply(function, ints, b.cast(DType.INT32)).cast(DType.BOOL));
    }
    boolean hostOnly = a.dtype().isInteger() && shape.size() > 0 && screenIntegers(op, function, b);
    CoreTensor y =
        broadcasting(
            op,
            a.dtype(),
            shape,
            a,
            b,
            (kernels, left, right, result) ->
                (hostOnly ? a.core.host : kernels).binary(function, left, right, result));
    Derivation derivation = a.core.derive(y, a, b);
    if (derivation != null) {
      ElementwiseGradients.binary(derivation, function, a, b);
    }
    return y;
  }

  static CoreTensor apply(BinaryOp function, CoreTensor a, Number scalar) {
    try (CoreTensor b = operand(function, a, scalar)) {
      return apply(function, a, b);
    }
  }

  static CoreTensor apply(BinaryOp function, Number scalar, CoreTensor b) {
    try (CoreTensor a = operand(function, b, scalar)) {
      return apply(function, a, b);
    }
  }

  static CoreTensor compare(Comparison test, CoreTensor a, Tensor other) {
    String op = OpNames.of(test);
    CoreTensor b = Checks.like(op, a, "other", other);
    Shape shape = Broadcast.shapeOf(op, a.shape(), b.shape());
    if (!kernelTakes(test, a.dtype())) {
      return UnaryOps.onIntegers(op, a, ints -> compare(test, ints, b.cast(DType.INT32)));
    }
    return broadcasting(
        op,
        DType.BOOL,
        shape,
        a,
        b,
        (kernels, left, right, result) -> kernels.compare(test, left, right, result));
  }

  static CoreTensor compare(Comparison test, CoreTensor a, Number scalar) {
    try (CoreTensor b = Constants.scalarLike(OpNames.of(test), a, scalar)) {
      return compare(test, a, b);
    }
  }

  static CoreTensor where(CoreTensor condition, Tensor ifTrue, Tensor ifFalse) {
    String op = "where";
    Checks.bools(op, condition);
    CoreTensor a = condition.core.own(op, "ifTrue", ifTrue);
    CoreTensor b = Checks.like(op, a, "ifFalse", ifFalse);
    Shape shape =
        Broadcast.shapeOf(op, condition.shape(), Broadcast.shapeOf(op, a.shape(), b.shape()));
    Broadcast merged = Broadcast.merge(shape, condition.shape(), a.shape(), b.shape());
    CoreTensor y =
        Launch.like(a, op, shape, merged.result())
            .run(
                pins -> {
                  Operand<Object> mask = pins.operand(condition, merged.operands().get(0));
                  Operand<Object> left = pins.operand(a, merged.operands().get(1));
                  Operand<Object> right = pins.operand(b, merged.operands().get(2));
                  return kernels -> kernels.where(mask, left, right, merged.result());
                });
    Derivation derivation = a.core.derive(y, a, b);
    if (derivation != null) {
      derivation.from(a, condition, (g, mask) -> mask.where(g, 0));
      derivation.from(b, condition, (g, mask) -> mask.where(0, g));
    }
    return y;
  }

  static CoreTensor where(CoreTensor condition, Tensor ifTrue, Number ifFalse) {
    try (CoreTensor b =
        Constants.scalarLike("where", condition.core.own("where", "ifTrue", ifTrue), ifFalse)) {
      return where(condition, ifTrue, b);
    }
  }

  static CoreTensor where(CoreTensor condition, Number ifTrue, Tensor ifFalse) {
    try (CoreTensor a =
        Constants.scalarLike("where", condition.core.own("where", "ifFalse", ifFalse), ifTrue)) {
      return where(condition, a, ifFalse);
    }
  }

  static CoreTensor clip(CoreTensor x, Tensor min, Tensor max) {
    String op = "clip";
    Shape bounds =
        Broadcast.shapeOf(
            op, Checks.like(op, x, "min", min).shape(), Checks.like(op, x, "max", max).shape());
    x.core.checkResult(op, x.dtype(), Broadcast.shapeOf(op, x.shape(), bounds));
    return x.core.compose(() -> x.maximum(min).minimum(max));
  }

  static CoreTensor clip(CoreTensor x, Number min, Number max) {
    return x.core.compose(
        () -> clip(x, Constants.scalarLike("clip", x, min), Constants.scalarLike("clip", x, max)));
  }

  static boolean kernelTakes(BinaryOp function, DType dtype) {
    return switch (function) {
      case AND, OR -> dtype == DType.BOOL;
      case DIV -> dtype.isFloat();
      default -> dtype != DType.BOOL;
    };
  }

  static boolean kernelTakes(Comparison test, DType dtype) {
    return dtype != DType.BOOL || test == Comparison.EQ || test == Comparison.NE;
  }

  private static CoreTensor operand(BinaryOp function, CoreTensor x, Number scalar) {
    String op = OpNames.of(function);
    checkDType(op, function, x);
    return Constants.scalarLike(op, x, scalar);
  }

  private static void checkDType(String op, BinaryOp function, CoreTensor x) {
    switch (function) {
      case AND, OR -> Checks.bools(op, x);
      case DIV -> Checks.floats(op, x);
      case MAXIMUM, MINIMUM -> x.checkOpen(op);
      default -> Checks.numbers(op, x);
    }
  }

  /**
   * Refuses zero divisors and negative exponents. Returns whether a divisor is -1, for which native
   * division of the smallest integer traps.
   */
  private static boolean screenIntegers(String op, BinaryOp function, CoreTensor b) {
    boolean isPower = function == BinaryOp.POW;
    if (!isPower && function != BinaryOp.FLOOR_DIV && function != BinaryOp.MOD) {
      return false;
    }
    boolean minusOne = false;
    long[] values = Downloads.longs(op, b, Layout.ROW_MAJOR);
    for (int i = 0; i < values.length; i++) {
      if (isPower ? values[i] < 0 : values[i] == 0) {
        throw new ArithmeticException(
            op
                + ": element "
                + i
                + " of other is "
                + values[i]
                + ", expected "
                + (isPower
                    ? "an integer exponent of 0 or more"
                    : "an integer divisor other than zero"));
      }
      minusOne |= values[i] == -1;
    }
    return minusOne;
  }

  private static CoreTensor broadcasting(
      String op, DType dtype, Shape shape, CoreTensor a, CoreTensor b, BroadcastKernel kernel) {
    Shape left = a.stored;
    Shape right = a.stored;
    Shape result = a.stored;
    if (!a.shape().equals(b.shape())) {
      Broadcast merged = Broadcast.merge(shape, a.shape(), b.shape());
      left = merged.operands().get(0);
      right = merged.operands().get(1);
      result = merged.result();
    }
    Shape stored = result;
    return new Launch(a.core, op, dtype, shape, stored)
        .run(a, left, b, right, (kernels, x, y) -> kernel.on(kernels, x, y, stored));
  }
}

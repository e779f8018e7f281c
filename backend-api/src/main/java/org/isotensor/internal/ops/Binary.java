package org.isotensor.internal.ops;

import java.util.List;
import java.util.Set;
import java.util.function.BinaryOperator;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.host.ViewKernels;
import org.isotensor.internal.runtime.Composition;
import org.isotensor.internal.runtime.CoreScope;
import org.isotensor.internal.runtime.Launch;
import org.isotensor.internal.runtime.Route;
import org.isotensor.internal.runtime.ScalarOperand;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.runtime.Views;
import org.isotensor.internal.shape.Broadcast;
import org.isotensor.internal.shape.DTypeSet;
import org.isotensor.internal.shape.ElementType;
import org.isotensor.internal.shape.Permutation;
import org.isotensor.internal.shape.Strides;
import org.isotensor.internal.trace.SymbolicEngine;
import org.isotensor.spi.BinaryOp;
import org.isotensor.spi.Comparison;
import org.isotensor.spi.ElementFunction;
import org.isotensor.spi.Kernels;
import org.isotensor.spi.Operand;
import org.jspecify.annotations.Nullable;

/**
 * The definition of a function of two tensors that broadcast, element by element.
 *
 * @param givesBools whether the result is a mask, rather than of the operands' dtype
 * @param isCheap whether it is exact, and takes about as long as moving its elements
 * @param fallback serves the dtypes that the kernel does not take
 * @param screen examines the second operand, if it is integers
 */
public record Binary(
    String name,
    DTypeSet takes,
    DTypeSet kernelTakes,
    boolean givesBools,
    boolean isCheap,
    Kernel kernel,
    BinaryOperator<Tensor> fallback,
    Screen screen,
    Derivative derivative)
    implements Definition {
  /** Up to this size, the host is done before an engine has made a tensor of a number or a view. */
  private static final int SMALL = 1 << 15;

  /** Calls the SPI with operands that have the rank of the result. */
  @FunctionalInterface
  public interface Kernel {
    @Nullable Object on(
        Kernels<Object> kernels, Operand<Object> a, Operand<Object> b, Shape result);
  }

  /**
   * Refuses values that have no result, and says whether an engine can be trusted with the rest.
   */
  @FunctionalInterface
  public interface Screen {
    boolean admits(String op, Value b);
  }

  /**
   * States the derivative of the result {@code y} for each operand. Only {@code y} may be narrow.
   */
  @FunctionalInterface
  public interface Derivative {
    void state(Value y, Value a, Value b);
  }

  /** Defines a function of the closed list, whose derivative is 0 until one is given. */
  static Binary of(BinaryOp function, DTypeSet takes) {
    Kernel kernel = (kernels, a, b, result) -> kernels.binary(function, a, b, result);
    boolean isCheap = !Set.of(BinaryOp.POW, BinaryOp.MOD, BinaryOp.FLOOR_DIV).contains(function);
    return of(Operation.nameOf(function), takes, /* givesBools= */ false, isCheap, kernel);
  }

  static Binary of(Comparison test, DTypeSet takes) {
    return of(Operation.nameOf(test), test, takes);
  }

  static Binary of(String name, Comparison test, DTypeSet takes) {
    Kernel kernel = (kernels, a, b, result) -> kernels.compare(test, a, b, result);
    return of(name, takes, /* givesBools= */ true, /* isCheap= */ true, kernel);
  }

  private static Binary of(
      String name, DTypeSet takes, boolean givesBools, boolean isCheap, Kernel kernel) {
    return new Binary(
        name,
        takes,
        takes,
        givesBools,
        isCheap,
        kernel,
        (a, b) -> a,
        (op, b) -> true,
        (y, a, b) -> y.flatIn(a).flatIn(b));
  }

  /** Defines a function that engines and the host know by its name. */
  static Binary named(String name, DTypeSet takes) {
    ElementFunction function = ElementFunction.of(name);
    Kernel kernel = (kernels, a, b, result) -> kernels.elementwise(function, List.of(a, b), result);
    return of(name, takes, /* givesBools= */ false, /* isCheap= */ false, kernel);
  }

  /** Also takes bools, which count as the integers 0 and 1. */
  Binary orderingBools() {
    return widened(
        DTypeSet.ANY, (a, b) -> apply(a.cast(DType.INT32), b.cast(DType.INT32)).cast(DType.BOOL));
  }

  /** Takes more dtypes, which get this instead of the kernel. */
  Binary widened(DTypeSet to, BinaryOperator<Tensor> instead) {
    return new Binary(
        name, to, kernelTakes, givesBools, isCheap, kernel, instead, screen, derivative);
  }

  Binary cheap() {
    return with(/* cheap= */ true, screen, derivative);
  }

  Binary screening(Screen integers) {
    return with(isCheap, integers, derivative);
  }

  Binary gradient(Derivative statement) {
    return with(isCheap, screen, statement);
  }

  private Binary with(boolean cheap, Screen integers, Derivative statement) {
    return new Binary(
        name, takes, kernelTakes, givesBools, cheap, kernel, fallback, integers, statement);
  }

  @Override
  public Operation operation() {
    return new Operation(name, takes, kernelTakes, x -> apply(x, x));
  }

  Tensor apply(Tensor receiver, Tensor other) {
    Value a = Value.open(name, receiver);
    Value b = a.alike(name, "other", other);
    takes.check(name, "the tensor's dtype", a.dtype());
    return compute(a, b);
  }

  private Tensor compute(Value a, Value b) {
    Shape shape = Broadcast.shapeOf(name, a.shape(), b.shape());
    if (!kernelTakes.contains(a.dtype())) {
      return Composition.of(a.core, name, () -> fallback.apply(a, b));
    }
    Value y = a.isPending() || b.isPending() ? launchOnViews(a, b, shape) : launch(a, b, shape);
    if (a.core.recorders.areListening()) {
      derive(y, a, b);
    }
    return y;
  }

  private void derive(Value y, Value a, Value b) {
    if (!a.isNarrow() && !b.isNarrow()) {
      derivative.state(y, a, b);
      return;
    }
    try (CoreScope unused = CoreScope.inside(a.core, name)) {
      derivative.state(y, Narrow.widen(name, a), Narrow.widen(name, b));
    }
  }

  Tensor apply(Tensor receiver, Number scalar) {

    try (Value b = scalarFor(receiver, scalar)) {
      return compute(Value.of(receiver), b);
    }
  }

  Tensor apply(Number scalar, Tensor receiver) {

    try (Value a = scalarFor(receiver, scalar)) {
      return compute(a, Value.of(receiver));
    }
  }

  /** A comparison finds the elements that were made from the same number. */
  private Value scalarFor(Tensor receiver, Number scalar) {
    Value x = Value.open(name, receiver, takes);
    return givesBools
        ? ScalarOperand.like(name, x, scalar)
        : ScalarOperand.inArithmeticWith(name, x, scalar);
  }

  /** Spares the copy of a view that repeats, and of two views that are transposed alike. */
  private Value launchOnViews(Value a, Value b, Shape shape) {
    Strides inA = a.pendingStrides(a.shape());
    Strides inB = b.pendingStrides(b.shape());
    if (inA != null && onlyRepeats(inA, b, shape)) {
      try (Value once = Views.of(a, name, a.shape(), Strides::unrepeated)) {
        return launchOnViews(once, b, shape);
      }
    }
    if (inB != null && onlyRepeats(inB, a, shape)) {
      try (Value once = Views.of(b, name, b.shape(), Strides::unrepeated)) {
        return launchOnViews(a, once, shape);
      }
    }
    if (inA != null && inA.equals(inB) && inA.run() < inA.size()) {
      int[] order = inA.sourceOrder();
      if (inA.permute(order).run() == inA.size()) {
        try (Value x = Views.of(a, name, shape, strides -> strides.permute(order));
            Value z = Views.of(b, name, shape, strides -> strides.permute(order));
            Value y = launch(x, z, x.shape())) {
          int[] back = Permutation.inverse(order);
          return Views.of(y, name, y.shape(), strides -> strides.permute(back));
        }
      }
    }
    return launch(a, b, shape);
  }

  /** Returns whether a view repeats, and only where the other operand would make it do so. */
  private boolean onlyRepeats(Strides view, Value other, Shape shape) {
    Strides once = view.unrepeated();
    return once.size() < view.size()
        && Broadcast.shapeOf(name, once.shape(), other.shape()).equals(shape);
  }

  private Value launch(Value a, Value b, Shape shape) {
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
    DType dtype = ElementType.narrower(a.dtype(), b.dtype());
    return new Launch(
            a.core, name, givesBools ? DType.BOOL : dtype, shape, stored, route(a, b, dtype, shape))
        .run(a, left, b, right, (kernels, x, z) -> kernel.on(kernels, x, z, stored));
  }

  private Route route(Value a, Value b, DType dtype, Shape shape) {
    if ((Object) a.core.engine instanceof SymbolicEngine) {
      return Route.ENGINE_THEN_HOST;
    }
    boolean offered = !a.dtype().isInteger() || shape.size() == 0 || screen.admits(name, b);
    boolean sparesATensor =
        isCheap && shape.size() <= SMALL && (needsNoHandle(a) || needsNoHandle(b));
    if (sparesATensor
        || a.isWidened()
        || b.isWidened()
        || !a.core.offers.overrides(dtype).elementwise()) {
      return Route.HOST_ON_VIEWS;
    }
    return offered ? Route.ENGINE_THEN_HOST : Route.HOST;
  }

  private static boolean needsNoHandle(Value x) {
    Strides view = x.pendingStrides(x.shape());
    return view == null ? x.isNumber() : view.run() >= ViewKernels.SHORTEST_RUN;
  }
}

package org.isotensor.internal.ops;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.isotensor.Tensor;
import org.isotensor.internal.runtime.Composition;
import org.isotensor.internal.runtime.Launch;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.DTypeSet;
import org.isotensor.spi.ElementFunction;
import org.isotensor.spi.UnaryOp;

/**
 * The definition of a function of one tensor, element by element.
 *
 * @param fallback serves the dtypes that the kernel does not take
 * @param derivative states the derivative of the result {@code y} for the operand {@code x}
 */
public record Unary(
    String name,
    DTypeSet takes,
    DTypeSet kernelTakes,
    Launch.UnaryKernel kernel,
    UnaryOperator<Tensor> fallback,
    BiConsumer<Value, Value> derivative)
    implements Definition {

  /** Defines a function of the closed list, whose derivative is 0 until one is given. */
  static Unary of(UnaryOp function, DTypeSet takes) {
    return of(Operation.nameOf(function), takes, (kernels, x) -> kernels.unary(function, x));
  }

  /** Defines a function that engines and the host know by its name. */
  static Unary named(String name, DTypeSet takes) {
    ElementFunction function = ElementFunction.of(name);
    return of(name, takes, (kernels, x) -> kernels.elementwise(function, List.of(x), x.shape()));
  }

  private static Unary of(String name, DTypeSet takes, Launch.UnaryKernel kernel) {
    return new Unary(name, takes, takes, kernel, Tensor::stopGradient, Value::flatIn);
  }

  /** Also takes integers, which get this instead of the kernel. */
  Unary onIntegers(UnaryOperator<Tensor> instead) {
    return widened(DTypeSet.NUMBERS, instead);
  }

  /** Takes more dtypes, which get this instead of the kernel. */
  Unary widened(DTypeSet to, UnaryOperator<Tensor> instead) {
    return new Unary(name, to, kernelTakes, kernel, instead, derivative);
  }

  /** Gives the operand's gradient from the result's, {@code g}. */
  Unary gradient(UnaryOperator<Tensor> rule) {
    return with((y, x) -> y.derive(x, rule));
  }

  /** Gives the operand's gradient from {@code g} and the operand. */
  Unary gradientByOperand(BinaryOperator<Tensor> rule) {
    BinaryOperator<Tensor> widening = widening(rule);
    return with((y, x) -> y.derive(x, x, widening));
  }

  /**
   * Gives the operand's gradient from {@code g} and the result, which is computed again if it was
   * rounded to 16 bits.
   */
  Unary gradientByResult(BinaryOperator<Tensor> rule) {
    BinaryOperator<Tensor> again =
        widening((g, x) -> rule.apply(g, gradientByResult(rule).apply(x)));
    return with((y, x) -> y.derive(x, y.isNarrow() ? x : y, y.isNarrow() ? again : rule));
  }

  /** As {@link #gradientByResult}, for a function whose results need no rounding. */
  Unary gradientByExactResult(BinaryOperator<Tensor> rule) {
    BinaryOperator<Tensor> widening = widening(rule);
    return with((y, x) -> y.derive(x, y, widening));
  }

  @Override
  public Operation operation() {
    return new Operation(name, takes, kernelTakes, this::apply);
  }

  Tensor apply(Tensor receiver) {
    Value x = Value.open(name, receiver, takes);

    if (!kernelTakes.contains(x.dtype())) {
      return Composition.of(x.core, name, () -> fallback.apply(x));
    }
    Value y = Launch.like(x, name, x.shape(), x.stored).elementwise(x).run(x, x.stored, kernel);
    derivative.accept(y, x);
    return y;
  }

  private BinaryOperator<Tensor> widening(BinaryOperator<Tensor> rule) {
    return (g, saved) -> rule.apply(g, Narrow.widen(name, saved));
  }

  private Unary with(BiConsumer<Value, Value> statement) {
    return new Unary(name, takes, kernelTakes, kernel, fallback, statement);
  }
}

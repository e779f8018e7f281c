package org.isotensor.tck.internal.compute;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.isotensor.Scope;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.Expect;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Expected;
import org.isotensor.tck.internal.compute.reference.Widened;

/**
 * An operation with all its arguments but the tensors, both as a call and as its reference.
 *
 * @param name the method of {@link Tensor}, which its error messages must name
 * @param arguments how a failure shows the other arguments
 * @param call leaves nothing open but its result
 */
public record Op(
    String name,
    String arguments,
    Function<List<Tensor>, Tensor> call,
    Function<List<Dense>, Expected> reference) {

  /** Marks a reference that takes narrow operands as they are. */
  private record Unwidened(Function<List<Dense>, Expected> reference)
      implements Function<List<Dense>, Expected> {
    @Override
    public Expected apply(List<Dense> operands) {
      return reference.apply(operands);
    }
  }

  public static Op of(
      String name, UnaryOperator<Tensor> call, Function<Dense, Expected> reference) {
    return new Op(name, "", t -> call.apply(t.get(0)), x -> reference.apply(x.get(0)));
  }

  public static Op ofTwo(
      String name, BinaryOperator<Tensor> call, BiFunction<Dense, Dense, Expected> reference) {
    return new Op(
        name, "", t -> call.apply(t.get(0), t.get(1)), x -> reference.apply(x.get(0), x.get(1)));
  }

  /** Returns an operation that must keep every bit. */
  public static Op copying(
      String name, UnaryOperator<Tensor> call, UnaryOperator<Dense> reference) {
    return of(name, call, x -> Expected.copy(reference.apply(x)));
  }

  /** Applies the reference to operands of any dtype. */
  public Expected expected(List<Dense> operands) {
    return reference instanceof Unwidened
        ? reference.apply(operands)
        : Widened.apply(reference, operands);
  }

  /** Hands the reference narrow operands, where the result is not that of widened ones, rounded. */
  Op unwidened() {
    return new Op(name, arguments, call, new Unwidened(reference));
  }

  /** Returns this operation, shown with these arguments. */
  public Op given(Object... values) {
    String list = Arrays.deepToString(values);
    return new Op(name, "(" + list.substring(1, list.length() - 1) + ")", call, reference);
  }

  /** Gives an operation of two operands views of them, which nothing has copied. */
  public Op ofViews(ViewOf left, ViewOf right) {
    return ofTwo(
            name,
            (a, b) -> {
              try (Scope scope = a.backend().scope()) {
                return scope.keep(call.apply(List.of(left.view().apply(a), right.view().apply(b))));
              }
            },
            (a, b) -> expected(List.of(left.reference().apply(a), right.reference().apply(b))))
        .given(left, right)
        .unwidened();
  }

  /** Has the engine copy a result that is a view, which Isotensor could read without it. */
  public Op settled() {
    return new Op(name, arguments, call.andThen(Op::settle), reference);
  }

  /** Gives a view a handle of its own. */
  public static Tensor settle(Tensor view) {
    try {
      return view.shape().size() == 0 ? view : view.withHandle(Object.class, handle -> view);
    } catch (RuntimeException failure) {
      view.close();
      throw failure;
    }
  }

  /** Makes a valid call, and reports an exception as a violation. */
  public Tensor result(Expect expect, List<Tensor> operands) {
    try {
      return call.apply(operands);
    } catch (RuntimeException thrown) {
      AssertionError violation = expect.violation("expected a result, actual " + thrown);
      violation.initCause(thrown);
      throw violation;
    }
  }

  /** Feeds the result to an operation of one operand, whose bound alone applies. */
  public Op then(Op next) {
    return new Op(
            name,
            arguments + "." + next,
            operands -> {
              try (Tensor first = call.apply(operands)) {
                return next.call.apply(List.of(first));
              }
            },
            operands -> next.expected(List.of(expected(operands).values())))
        .unwidened();
  }

  @Override
  public String toString() {
    return name + arguments;
  }
}

package org.isotensor.tck.internal.compute;

import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.isotensor.Scope;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Dims;
import org.isotensor.tck.internal.compute.reference.Movement;

/** Steps that make a view of a tensor, in the current scope, and leave it uncopied. */
public record ViewOf(String name, UnaryOperator<Tensor> view, UnaryOperator<Dense> reference) {
  public static final ViewOf ALL = new ViewOf("x", x -> x, x -> x);

  /** Swaps the last two axes. */
  public ViewOf swapped() {
    return then(
        "swapped",
        x -> x.transpose(swapping(x.shape().rank())),
        x -> Movement.transpose(x, swapping(x.rank())));
  }

  public ViewOf transpose(int... order) {
    return then(
        "transpose" + Arrays.toString(order),
        x -> x.transpose(order),
        x -> Movement.transpose(x, order));
  }

  public ViewOf slice(int axis, long start, long stop, long step) {
    return then(
        "slice" + Arrays.toString(new long[] {axis, start, stop, step}),
        x -> x.slice(axis, start, stop, step),
        x -> Movement.slice(x, axis, start, stop, step));
  }

  public ViewOf withoutFirst(int axis) {
    return slice(axis, 1, Long.MAX_VALUE, 1);
  }

  public ViewOf withoutLast(int axis) {
    return slice(axis, 0, -1, 1);
  }

  public ViewOf reshape(int... dims) {
    return then(
        "reshape" + Arrays.toString(dims), x -> x.reshape(Dims.shape(dims)), x -> x.reshape(dims));
  }

  public ViewOf broadcastTo(int... dims) {
    return then(
        "broadcastTo" + Arrays.toString(dims),
        x -> x.broadcastTo(Dims.shape(dims)),
        x -> Movement.broadcastTo(x, dims));
  }

  /** Returns these steps as an operation, whose result is still a view. */
  Op copy() {
    return Op.copying(
        name,
        x -> {
          try (Scope scope = x.backend().scope()) {
            return scope.keep(view.apply(x).stopGradient());
          }
        },
        reference);
  }

  private ViewOf then(String step, UnaryOperator<Tensor> call, UnaryOperator<Dense> expected) {
    return new ViewOf(
        name + "." + step, x -> call.apply(view.apply(x)), x -> expected.apply(reference.apply(x)));
  }

  private static int[] swapping(int rank) {
    return Dims.splice(Dims.allAxes(rank), rank - 2, 2, -1, -2);
  }

  @Override
  public String toString() {
    return name;
  }
}

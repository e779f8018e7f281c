package org.isotensor.tck.internal.compute;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.isotensor.Scope;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Expected;

/** Makes an {@link Op} of one result of a layer, or of one gradient from its backward kernel. */
public final class LayerOps {
  private LayerOps() {}

  /** Returns a call that closes all that it makes but its result. */
  public static Function<List<Tensor>, Tensor> scoped(Function<List<Tensor>, Tensor> call) {
    return operands -> {
      try (Scope scope = operands.get(0).backend().scope()) {
        return scope.keep(call.apply(operands));
      }
    };
  }

  /**
   * Returns the gradient for one operand, while the others are constants. It takes the operands of
   * {@code forward} and then the upstream gradient, and so does the reference.
   */
  public static Op gradient(Op forward, int operand, Function<List<Dense>, Expected> reference) {
    return new Op(
        "gradient",
        " for operand " + operand + " of " + forward,
        scoped(tensors -> byTape(forward, tensors, operand)),
        reference);
  }

  private static Tensor byTape(Op forward, List<Tensor> tensors, int operand) {
    List<Tensor> operands = new ArrayList<>(tensors);
    Tensor upstream = operands.remove(operands.size() - 1);
    // A tensor that stands in two positions has a gradient for each, and still one handle.
    Tensor source = operands.get(operand).stopGradient();
    operands.set(operand, source);
    try (Tape tape = source.backend().tape()) {
      tape.watch(source);
      return tape.gradient(forward.call().apply(operands), source, upstream);
    }
  }
}

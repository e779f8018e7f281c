package org.isotensor.internal.ops;

import java.util.function.UnaryOperator;
import org.isotensor.DType;
import org.isotensor.Tensor;
import org.isotensor.internal.runtime.Composition;
import org.isotensor.internal.runtime.Step;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.runtime.Widening;
import org.isotensor.internal.shape.ElementType;

/**
 * A call of an operation on a tensor of a narrow dtype. It is the same call on the widened
 * operands, whose result is rounded once. So no operation but a copy needs more than a line for
 * these dtypes, and no kernel or derivative knows of them.
 *
 * @param x the tensor that the operation was called on
 */
record Narrow(String op, Value x) {
  /** Runs steps on the widened {@code x}. A result of that wide dtype is brought back to x's. */
  Value compute(UnaryOperator<Tensor> steps) {
    return Composition.of(x.core, op, () -> round(steps.apply(widen(x))));
  }

  /** Widens a further operand, which must have the dtype of {@code x}. */
  Value widen(String argument, Tensor operand) {
    return widen(x.alike(op, argument, operand));
  }

  /** Leaves a result of any other dtype, such as a mask, as it is. */
  Tensor round(Tensor result) {
    return result.dtype() == wide() ? result.cast(x.dtype()) : result;
  }

  private Value widen(Value operand) {
    return Widening.of(op, operand, wide()).deriveBy(operand, Step.SAME_ELEMENTS);
  }

  private DType wide() {
    return ElementType.of(x.dtype()).computedIn();
  }
}

package org.isotensor.internal.ops;

import java.util.List;
import java.util.function.Function;
import org.isotensor.DType;
import org.isotensor.Tensor;
import org.isotensor.internal.runtime.Composition;
import org.isotensor.internal.runtime.Step;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.runtime.Widening;
import org.isotensor.internal.shape.ElementType;

/**
 * Serves the narrow dtypes. An operation on them is the same one on the widened operands, whose
 * result is rounded once, so neither its kernels nor its derivatives need to know of them. It
 * checks its arguments first, for errors to name the user's dtype.
 */
final class Narrow {
  private Narrow() {}

  /** As {@link Composition#of}. If {@code x} is narrow, the steps get it widened. */
  static Value compose(String op, Value x, Function<Value, Tensor> steps) {
    return Composition.of(x.core, op, () -> round(steps.apply(widen(op, x)), x.dtype()));
  }

  /** As for one operand. The first has the dtype that the result is rounded to. */
  static Value compose(
      String op, List<? extends Tensor> operands, Function<List<Tensor>, Tensor> steps) {
    Value x = Value.of(operands.get(0));
    return Composition.of(x.core, op, () -> round(steps.apply(widen(op, operands)), x.dtype()));
  }

  /**
   * Returns a narrow tensor as a new one in the dtype that it is computed in, without a copy, and
   * any other as it is.
   */
  static Value widen(String op, Tensor operand) {
    Value x = Value.of(operand);
    return x.isNarrow()
        ? Widening.of(op, x, ElementType.computedIn(x.dtype())).deriveBy(x, Step.SAME_ELEMENTS)
        : x;
  }

  static List<Tensor> widen(String op, List<? extends Tensor> operands) {
    return operands.stream().<Tensor>map(x -> widen(op, x)).toList();
  }

  /** Brings a result back to its operands' dtype, unless it has one of its own, as a mask does. */
  static Tensor round(Tensor result, DType dtype) {
    return result.dtype() != dtype && result.dtype() == ElementType.computedIn(dtype)
        ? result.cast(dtype)
        : result;
  }
}

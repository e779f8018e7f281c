package org.isotensor.internal.ops;

import java.util.function.BinaryOperator;
import org.isotensor.DType;
import org.isotensor.Tensor;
import org.isotensor.internal.runtime.Composition;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.Checks;
import org.isotensor.internal.shape.ElementType;

/** The operands of a product, which is the one place where float32 mixes with 16-bit floats. */
record Factors(String op, Value left, Value right) {
  /** Checks the right operand's backend and dtype. */
  static Factors of(String op, Value left, String argument, Tensor other) {
    Value right = left.core.own(op, argument, other);
    boolean isMixed =
        isComputedInFloat32(left)
            && isComputedInFloat32(right)
            && left.isNarrow() != right.isNarrow();
    return new Factors(op, left, isMixed ? right : left.alike(op, argument, right));
  }

  /** Returns an argument that is an open tensor of float32 or of a 16-bit float. */
  static Value upToFloat32(String op, Value x, String argument, Tensor tensor) {
    Value checked = x.core.own(op, argument, tensor);
    if (!isComputedInFloat32(checked)) {
      throw Checks.invalid(
          op,
          "the dtype of " + argument,
          checked.dtype(),
          "float32, float16 or bfloat16; use cast");
    }
    return checked;
  }

  boolean hasNarrow() {
    return left.isNarrow() || right.isNarrow();
  }

  /** Runs steps on the widened operands, and rounds the result if both are narrow. */
  Value compute(BinaryOperator<Value> steps) {
    DType dtype = left.isNarrow() ? right.dtype() : left.dtype();
    return Composition.of(
        left.core,
        op,
        () -> steps.apply(Narrow.widen(op, left), Narrow.widen(op, right)).cast(dtype));
  }

  private static boolean isComputedInFloat32(Value x) {
    return ElementType.of(x.dtype()).computedIn() == DType.FLOAT32;
  }
}

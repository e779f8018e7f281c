package org.isotensor.internal.replicas;

import java.util.function.Supplier;
import org.isotensor.DType;
import org.isotensor.Tensor;
import org.isotensor.internal.runtime.Composition;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.runtime.Views;
import org.jspecify.annotations.Nullable;

/**
 * The arithmetic of the tree. Each result is a new tensor in no scope, which no tape follows.
 * Floats are summed in at least 32 bits, and rounded to their variable's dtype once.
 */
final class Sums {
  private Sums() {}

  static DType dtypeFor(DType dtype) {
    return dtype.isFloat() && dtype.byteSize() < Float.BYTES ? DType.FLOAT32 : dtype;
  }

  /** Returns a replica's term of a sum. */
  static Tensor term(Tensor x) {
    return compute(x, () -> widened(x));
  }

  /** Returns a replica's term of a mean. */
  static Tensor term(Tensor x, double weight) {
    return compute(x, () -> widened(x).mul(weight));
  }

  /** Returns the sum of two terms, and closes them in any case. */
  static Tensor merge(Tensor left, Tensor right) {
    try (left;
        right) {
      return compute(left, () -> left.add(right));
    }
  }

  /** Returns the mean that a sum of weighted terms stands for, in the dtype of the sum. */
  static Tensor mean(Tensor sum, double weight) {
    return compute(sum, () -> sum.div(weight));
  }

  /** Returns {@code base + sum}, or the sum alone, in a variable's dtype. */
  static Tensor rounded(@Nullable Tensor base, Tensor sum, DType dtype) {
    return compute(sum, () -> as(base == null ? sum : widened(base).add(sum), dtype));
  }

  private static Tensor widened(Tensor x) {
    return as(x, dtypeFor(x.dtype()));
  }

  private static Tensor as(Tensor x, DType dtype) {
    return x.dtype() == dtype ? Value.of(x).alias(Driver.OP, x.shape()) : x.cast(dtype);
  }

  private static Tensor compute(Tensor operand, Supplier<Tensor> steps) {
    try (Value result = Composition.unrecorded(Value.of(operand).core, Driver.OP, steps)) {
      return Views.retainSettled(result, Driver.OP);
    }
  }
}

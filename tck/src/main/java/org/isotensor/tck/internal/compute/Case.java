package org.isotensor.tck.internal.compute;

import java.util.List;
import org.isotensor.Backend;
import org.isotensor.Scope;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.Context;
import org.isotensor.tck.internal.Expect;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Expected;
import org.jspecify.annotations.Nullable;

/**
 * One call, and what must come of it.
 *
 * @param known the answer, where it is stated rather than left to the reference
 * @param refusal what the call must throw, if its input is bad
 * @param seed that of the family's random shapes and values
 */
record Case(
    Op op,
    List<Dense> operands,
    @Nullable Expected known,
    @Nullable Class<? extends RuntimeException> refusal,
    int seed) {

  Expected expected() {
    return known != null ? known : op.expected(operands);
  }

  Expect expect(Context context) {
    return context.expect(op + " of " + operands).seed(seed);
  }

  List<Tensor> upload(Backend backend) {
    return operands.stream().map(operand -> operand.upload(backend)).toList();
  }

  /** Makes a valid call, and names this case if it throws. */
  Tensor call(Expect expect, List<Tensor> tensors) {
    return op.result(expect, tensors);
  }

  /** Makes a valid call on new tensors, and reads the result. */
  Dense result(Expect expect, Backend backend) {
    try (Scope unused = backend.scope()) {
      return Dense.read(call(expect, upload(backend)));
    }
  }

  void check(Context context) {
    Expect expect = expect(context);
    Backend backend = context.backend();
    if (refusal == null) {
      expected().require(expect, result(expect, backend));
      return;
    }
    try (Scope unused = backend.scope()) {
      List<Tensor> tensors = upload(backend);
      expect.refused(refusal, () -> op.call().apply(tensors).close(), op.name());
    }
  }
}

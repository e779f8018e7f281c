package org.isotensor.tck.internal.coverage;

import static org.isotensor.tck.internal.compute.Family.FLOATS;
import static org.isotensor.tck.internal.coverage.Input.values;
import static org.isotensor.tck.internal.coverage.Row.each;

import java.util.List;
import java.util.stream.Stream;
import org.isotensor.tck.internal.compute.ActivationOps;
import org.isotensor.tck.internal.compute.ElementwiseOps;
import org.isotensor.tck.internal.compute.Op;

/**
 * What activations and their gradients add to the row of {@link KernelTable} for named functions.
 */
final class ActivationRows {
  /** Fewer sizes than the other named functions have, which share their loops and threads. */
  private static final Form FORM =
      Form.form("ab", "4x12", "7x67", "35x1031", "1x8 3x11 8x256 1x2049 264x256");

  private ActivationRows() {}

  static List<Variant> elementwise() {
    return Stream.of(
            forward("7.7", ElementwiseOps.clip(0, 2.5), ElementwiseOps.clip(-1.5, 1)),
            forward("8.4", ElementwiseOps.GELU),
            forward("20.1", ActivationOps.GELU_TANH, ActivationOps.SILU),
            forward("20.2", ActivationOps.leakyRelu(0.2), ActivationOps.elu(1.5)),
            each(
                ActivationOps.GRADIENTS,
                op -> FORM.of("20.3", FLOATS, op, values("ab"), values("ab"))))
        .flatMap(List::stream)
        .toList();
  }

  private static List<Variant> forward(String rule, Op... ops) {
    return each(List.of(ops), op -> FORM.of(rule, FLOATS, op, values("ab")));
  }
}

package org.isotensor.backend.tensorflow;

import java.util.function.Function;
import org.isotensor.DType;
import org.isotensor.spi.Kernels;
import org.isotensor.spi.Operand;
import org.tensorflow.internal.c_api.TFE_TensorHandle;

/** What the families of kernels, which {@link TensorFlowEngine} joins, have in common. */
interface TfKernels extends Kernels<TfTensor> {
  Steps steps();

  OneDnnShapes oneDnnShapes();

  /**
   * Reduces all of an operand to one number, to find out whether a kernel can be trusted with it.
   */
  default double reduceAll(String op, Operand<TfTensor> x) {
    try (Steps s = steps()) {
      var flat = s.reshape(TfTensor.input(x), x.shape().size());
      return s.read(s.op(op, flat, s.axis(0)), x.dtype()).doubleValue();
    }
  }

  /** Runs a kernel whose result has this dtype, and frees its intermediates. */
  default TfTensor compute(DType dtype, Function<Steps, TFE_TensorHandle> kernel) {
    try (Steps steps = steps()) {
      return steps.keep(kernel.apply(steps), dtype);
    }
  }
}

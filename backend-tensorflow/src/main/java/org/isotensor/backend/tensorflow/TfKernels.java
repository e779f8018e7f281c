package org.isotensor.backend.tensorflow;

import java.util.function.Function;
import org.isotensor.DType;
import org.isotensor.spi.Kernels;
import org.tensorflow.internal.c_api.TFE_TensorHandle;

/** What the families of kernels, which {@link TensorFlowEngine} joins, have in common. */
interface TfKernels extends Kernels<TfTensor> {
  Steps steps();

  /** Runs a kernel whose result has this dtype, and frees its intermediates. */
  default TfTensor compute(DType dtype, Function<Steps, TFE_TensorHandle> kernel) {
    try (Steps steps = steps()) {
      return steps.keep(kernel.apply(steps), dtype);
    }
  }
}

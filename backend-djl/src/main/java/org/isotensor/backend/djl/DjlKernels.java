package org.isotensor.backend.djl;

import ai.djl.pytorch.engine.PtNDArray;
import java.util.function.Function;
import org.isotensor.DType;
import org.isotensor.spi.Kernels;

/** What the families of kernels, which {@link DjlEngine} joins, have in common. */
interface DjlKernels extends Kernels<DjlTensor> {
  /**
   * Runs a kernel whose result is a new contiguous array of this dtype, and frees its
   * intermediates.
   */
  DjlTensor compute(DType dtype, Function<Steps, PtNDArray> kernel);
}

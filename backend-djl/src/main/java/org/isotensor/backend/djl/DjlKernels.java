package org.isotensor.backend.djl;

import ai.djl.pytorch.engine.PtNDArray;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.isotensor.DType;
import org.isotensor.spi.Kernels;
import org.jspecify.annotations.Nullable;

/** What the families of kernels, which {@link DjlEngine} joins, have in common. */
interface DjlKernels extends Kernels<DjlTensor> {
  /**
   * Runs a kernel whose result is a new contiguous array of this dtype, and frees its
   * intermediates.
   */
  default DjlTensor compute(DType dtype, Function<Steps, PtNDArray> kernel) {
    return Objects.requireNonNull(attempt(dtype, kernel));
  }

  /** As {@link #compute}, for a kernel that may return null to leave the call to the host. */
  @Nullable DjlTensor attempt(DType dtype, Function<Steps, @Nullable PtNDArray> kernel);

  /** As {@link #attempt}, for a kernel with several results, each a different array. */
  @Nullable List<DjlTensor> attemptAll(
      DType dtype, Function<Steps, @Nullable List<PtNDArray>> kernel);
}

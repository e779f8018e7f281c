package org.isotensor.backend.djl;

import static org.isotensor.backend.djl.DjlTensor.input;

import ai.djl.pytorch.engine.PtNDArray;
import ai.djl.pytorch.jni.JniUtils;
import org.isotensor.DType;
import org.isotensor.spi.Extreme;
import org.isotensor.spi.Operand;

/** Sums and extremes along axis 1. There is no argsort: DJL offers only an unstable one. */
interface Reductions extends DjlKernels {
  @Override
  default DjlTensor sum(Operand<DjlTensor> x) {
    return compute(x.dtype(), s -> JniUtils.sum(input(x), new long[] {1}, false));
  }

  @Override
  default DjlTensor cumsum(Operand<DjlTensor> x) {
    return compute(x.dtype(), s -> JniUtils.cumSum(input(x), 1));
  }

  @Override
  default DjlTensor extreme(Extreme which, Operand<DjlTensor> operand) {
    PtNDArray x = input(operand);
    boolean max = which == Extreme.MAX;
    // Along an axis PyTorch also finds the indices, on one thread and without vector instructions.
    if (operand.shape().size() == operand.shape().dim(1)) {
      return compute(
          operand.dtype(), s -> Steps.reshape(max ? JniUtils.max(x) : JniUtils.min(x), 1, 1));
    }
    return compute(
        operand.dtype(), s -> max ? JniUtils.max(x, 1, false) : JniUtils.min(x, 1, false));
  }

  @Override
  default DjlTensor argExtreme(Extreme which, Operand<DjlTensor> x) {
    return compute(
        DType.INT64,
        s ->
            which == Extreme.MAX
                ? JniUtils.argMax(input(x), 1, false)
                : JniUtils.argMin(input(x), 1, false));
  }
}

package org.isotensor.backend.djl;

import static org.isotensor.backend.djl.DjlTensor.input;
import static org.isotensor.backend.djl.DjlTensor.typeOf;

import ai.djl.pytorch.engine.PtNDArray;
import ai.djl.pytorch.jni.JniUtils;
import java.util.function.UnaryOperator;
import org.isotensor.DType;
import org.isotensor.spi.Operand;

/** Softmax and its logarithm, along axis 1. */
interface Softmax extends DjlKernels {
  /** The most float32 terms that one accumulator can add within 1e-5 of their magnitudes. */
  int SAFE_TERMS = 128;

  /** The fewest accumulators that PyTorch spreads a contiguous row over. */
  int ROW_LANES = 8;

  @Override
  default DjlTensor softmax(Operand<DjlTensor> x) {
    return alongRows(
        x,
        rows -> {
          PtNDArray y = JniUtils.softmax(rows, 1, typeOf(x.dtype()));
          return drifts(x) ? y.divi(total(y)) : y;
        });
  }

  @Override
  default DjlTensor logSoftmax(Operand<DjlTensor> x) {
    return alongRows(
        x,
        rows -> {
          PtNDArray y = JniUtils.logSoftmax(rows, 1, typeOf(x.dtype()));
          return drifts(x) ? y.subi(total(y.exp()).log()) : y;
        });
  }

  /**
   * Unlike sum, both softmaxes add float32 in sequence, so a long axis must be normalised again.
   */
  private static boolean drifts(Operand<DjlTensor> x) {
    int accumulators = x.shape().dim(2) == 1 ? ROW_LANES : 1;
    return x.dtype() == DType.FLOAT32 && x.shape().dim(1) > (long) SAFE_TERMS * accumulators;
  }

  private static PtNDArray total(PtNDArray x) {
    return JniUtils.sum(x, new long[] {1}, true);
  }

  /** Softmax is several times faster along the last axis, which a trailing axis of 1 hides. */
  private DjlTensor alongRows(Operand<DjlTensor> x, UnaryOperator<PtNDArray> kernel) {
    long[] dims = x.shape().toLongArray();
    return compute(
        x.dtype(),
        s ->
            dims[2] == 1
                ? Steps.reshape(kernel.apply(Steps.reshape(input(x), dims[0], dims[1])), dims)
                : kernel.apply(input(x)));
  }
}

package org.isotensor.backend.tensorflow;

import static org.isotensor.DType.FLOAT32;
import static org.isotensor.backend.tensorflow.TfTensor.input;

import org.isotensor.Shape;
import org.isotensor.spi.Operand;
import org.tensorflow.internal.c_api.TFE_TensorHandle;

/** Softmax and its logarithm. */
interface Softmax extends TfKernels {
  @Override
  default TfTensor softmax(Operand<TfTensor> x) {
    return compute(
        x.dtype(),
        s -> {
          var y = alongRows(s, "Softmax", x);
          return drifts(x) ? s.op("RealDiv", y, total(s, y, x.shape())) : y;
        });
  }

  @Override
  default TfTensor logSoftmax(Operand<TfTensor> x) {
    return compute(
        x.dtype(),
        s -> {
          var y = alongRows(s, "LogSoftmax", x);
          return drifts(x) ? s.op("Sub", y, s.op("Log", total(s, s.op("Exp", y), x.shape()))) : y;
        });
  }

  /** Both softmaxes accumulate float32 in float32, so a long axis must be normalised again. */
  private static boolean drifts(Operand<TfTensor> x) {
    return x.dtype() == FLOAT32 && x.shape().dim(1) > Reductions.SAFE_ROW;
  }

  private static TFE_TensorHandle total(Steps s, TFE_TensorHandle x, Shape shape) {
    return s.reshape(Reductions.sumInBlocks(s, x, shape), shape.dim(0), 1, shape.dim(2));
  }

  /** Softmax and LogSoftmax work along the last axis only. */
  private static TFE_TensorHandle alongRows(Steps s, String op, Operand<TfTensor> x) {
    long[] dims = x.shape().toLongArray();
    return dims[2] == 1
        ? s.reshape(s.op(op, s.reshape(input(x), dims[0], dims[1])), dims)
        : s.transpose(s.op(op, s.transpose(input(x), 0, 2, 1)), 0, 2, 1);
  }
}

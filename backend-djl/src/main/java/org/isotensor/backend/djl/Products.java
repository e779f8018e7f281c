package org.isotensor.backend.djl;

import static org.isotensor.backend.djl.DjlTensor.input;

import ai.djl.pytorch.jni.JniUtils;
import org.isotensor.Shape;
import org.isotensor.spi.Operand;

/** Batched matrix products. */
interface Products extends DjlKernels {
  @Override
  default DjlTensor matmul(Operand<DjlTensor> a, Operand<DjlTensor> b, Shape result) {
    return compute(a.dtype(), s -> JniUtils.bmm(input(a), input(b)));
  }

  @Override
  default DjlTensor transposedMatmul(
      Operand<DjlTensor> a, Operand<DjlTensor> b, boolean left, Shape result) {
    return compute(
        a.dtype(),
        s ->
            left
                ? JniUtils.bmm(JniUtils.transpose(input(a), 1, 2), input(b))
                : JniUtils.bmm(input(a), JniUtils.transpose(input(b), 1, 2)));
  }
}

package org.isotensor.backend.djl;

import static org.isotensor.backend.djl.DjlTensor.input;

import ai.djl.pytorch.engine.PtNDArray;
import java.util.function.UnaryOperator;
import org.isotensor.Shape;
import org.isotensor.Window;
import org.isotensor.spi.Operand;

/** What the kernels that slide a window over images have in common. */
interface Windows extends DjlKernels {
  default DjlTensor overImages(
      Operand<DjlTensor> images, Shape result, UnaryOperator<PtNDArray> kernel) {
    return compute(images.dtype(), s -> rowMajor(kernel.apply(input(images)), result));
  }

  /** PyTorch may store a result with its channels last; flattening copies it only then. */
  static PtNDArray rowMajor(PtNDArray result, Shape shape) {
    return Steps.reshape(Steps.reshape(result, shape.size()), shape.toLongArray());
  }

  static ai.djl.ndarray.types.Shape size(Window window) {
    return pair(window.height(), window.width());
  }

  static ai.djl.ndarray.types.Shape stride(Window window) {
    return pair(window.strideY(), window.strideX());
  }

  static ai.djl.ndarray.types.Shape pair(long y, long x) {
    return new ai.djl.ndarray.types.Shape(y, x);
  }
}

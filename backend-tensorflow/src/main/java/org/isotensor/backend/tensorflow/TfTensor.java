package org.isotensor.backend.tensorflow;

import static org.tensorflow.internal.c_api.global.tensorflow.TFE_TensorHandleResolve;
import static org.tensorflow.internal.c_api.global.tensorflow.TF_DeleteTensor;
import static org.tensorflow.internal.c_api.global.tensorflow.TF_TensorData;
import static org.tensorflow.internal.c_api.global.tensorflow.TF_TensorElementCount;

import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Pointer;
import org.isotensor.DType;
import org.isotensor.spi.DirectElements;
import org.isotensor.spi.Operand;
import org.jspecify.annotations.Nullable;
import org.tensorflow.internal.c_api.TFE_TensorHandle;
import org.tensorflow.internal.c_api.TF_Tensor;

/**
 * This engine's handle: an eager tensor, whose memory is mapped when it is first read or written.
 */
final class TfTensor {
  private final TFE_TensorHandle pointer;
  private final DType dtype;
  private volatile @Nullable DirectElements elements;

  TfTensor(TFE_TensorHandle pointer, DType dtype) {
    this.pointer = pointer;
    this.dtype = dtype;
  }

  static TFE_TensorHandle input(Operand<TfTensor> operand) {
    return operand.handle().pointer;
  }

  static DirectElements elementsAt(Pointer data, DType dtype, long size) {
    int width = dtype.byteSize();
    return new DirectElements(
        dtype,
        size,
        (first, count) -> {
          // A buffer made from a position would end 2 GiB after the base address.
          BytePointer window = new BytePointer(data).getPointer(first * width);
          return window.capacity((long) count * width).asByteBuffer();
        });
  }

  TFE_TensorHandle pointer() {
    return pointer;
  }

  DType dtype() {
    return dtype;
  }

  /** Returns another reference to the same memory, which the caller deletes. */
  TF_Tensor resolve() {
    try (Status status = new Status()) {
      TF_Tensor tensor = TFE_TensorHandleResolve(pointer, status.pointer());
      status.check("access to a tensor");
      return tensor;
    }
  }

  DirectElements elements() {
    DirectElements mapped = elements;
    if (mapped == null) {
      TF_Tensor tensor = resolve();
      try {
        mapped = elementsAt(TF_TensorData(tensor), dtype, TF_TensorElementCount(tensor));
      } finally {
        TF_DeleteTensor(tensor);
      }
      elements = mapped;
    }
    return mapped;
  }
}

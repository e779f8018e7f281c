package org.isotensor.backend.djl;

import ai.djl.ndarray.types.DataType;
import ai.djl.pytorch.engine.PtNDArray;
import ai.djl.pytorch.jni.JniUtils;
import org.isotensor.DType;
import org.isotensor.spi.DirectElements;
import org.isotensor.spi.Operand;
import org.jspecify.annotations.Nullable;

/**
 * This engine's handle: a contiguous array, whose memory is mapped when it is first read or
 * written.
 */
final class DjlTensor {
  private final PtNDArray array;
  private final DType dtype;
  private volatile @Nullable DirectElements elements;

  DjlTensor(PtNDArray array, DType dtype) {
    this.array = array;
    this.dtype = dtype;
  }

  static PtNDArray input(Operand<DjlTensor> operand) {
    return operand.handle().array;
  }

  /**
   * Returns the type that holds a dtype's bits. DJL's native code ends the process when it is given
   * {@code BFLOAT16} or {@code INT16}, so bfloat16 lies in arrays labelled float16. No kernel gets
   * those, and no caller may.
   */
  static DataType typeOf(DType dtype) {
    return switch (dtype) {
      case FLOAT32 -> DataType.FLOAT32;
      case FLOAT64 -> DataType.FLOAT64;
      case INT32 -> DataType.INT32;
      case INT64 -> DataType.INT64;
      case BOOL -> DataType.BOOLEAN;
      case FLOAT16, BFLOAT16 -> DataType.FLOAT16;
      case INT8 -> DataType.INT8;
      case UINT8 -> DataType.UINT8;
    };
  }

  /** Maps the memory of a contiguous array. */
  static DirectElements elementsOf(PtNDArray array, DType dtype) {
    long size = array.size();
    return new DirectElements(
        dtype,
        size,
        (first, count) -> {
          if (count == size) {
            return array.toByteBuffer(true);
          }
          // toByteBuffer refuses an array above 2 GiB, but not a slice of it.
          try (PtNDArray flat = JniUtils.reshape(array, new long[] {size});
              PtNDArray window = JniUtils.slice(flat, 0, first, first + count, 1)) {
            return window.toByteBuffer(true);
          }
        });
  }

  PtNDArray array() {
    return array;
  }

  DType dtype() {
    return dtype;
  }

  DirectElements elements() {
    DirectElements known = elements;
    if (known == null) {
      known = elementsOf(array, dtype);
      elements = known;
    }
    return known;
  }
}

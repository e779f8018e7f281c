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

  static DataType typeOf(DType dtype) {
    return switch (dtype) {
      case FLOAT32 -> DataType.FLOAT32;
      case FLOAT64 -> DataType.FLOAT64;
      case INT32 -> DataType.INT32;
      case INT64 -> DataType.INT64;
      case BOOL -> DataType.BOOLEAN;
      default -> throw new IllegalArgumentException("a narrow dtype is not taken here");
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

package org.isotensor.backend.djl;

import static org.isotensor.backend.djl.DjlTensor.typeOf;

import ai.djl.Device;
import ai.djl.ndarray.types.Shape;
import ai.djl.ndarray.types.SparseFormat;
import ai.djl.pytorch.engine.PtNDArray;
import ai.djl.pytorch.engine.PtNDManager;
import ai.djl.pytorch.jni.JniUtils;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import org.isotensor.DType;

/** Steps that several kernels take, and that DJL has no exact call for. */
record Steps(PtNDManager manager) {
  private static final long LARGEST_EXACT_DOUBLE = 1L << 53;

  /** Allocates in PyTorch: an array made from Java data would be freed only by the collector. */
  PtNDArray empty(DType dtype, long... dims) {
    return manager.create(new Shape(dims), typeOf(dtype));
  }

  PtNDArray full(DType dtype, Number value, long... dims) {
    long whole = value.longValue();
    // The value of torch.full passes through a double.
    if (dtype == DType.INT64 && (whole > LARGEST_EXACT_DOUBLE || whole < -LARGEST_EXACT_DOUBLE)) {
      PtNDArray scalar = empty(dtype);
      DjlTensor.elementsOf(scalar, dtype).write(0, LongBuffer.wrap(new long[] {whole}));
      return copy(scalar, dtype, dims);
    }
    return JniUtils.full(
        manager,
        new Shape(dims),
        value.doubleValue(),
        typeOf(dtype),
        Device.cpu(),
        SparseFormat.DENSE);
  }

  PtNDArray indices(int[] values) {
    PtNDArray narrow = empty(DType.INT32, values.length);
    DjlTensor.elementsOf(narrow, DType.INT32).write(0, IntBuffer.wrap(values));
    return cast(narrow, DType.INT64);
  }

  /** Copies a view, which may be strided or broadcast, to contiguous memory of its own. */
  PtNDArray copy(PtNDArray view, DType dtype, long... dims) {
    if (dims.length == 0) {
      return JniUtils.clone(view);
    }
    PtNDArray copy = empty(dtype, dims);
    assign(copy, view);
    return copy;
  }

  /** Overwrites {@code target}, which has an axis or more, broadcasting {@code source}. */
  static void assign(PtNDArray target, PtNDArray source) {
    JniUtils.indexSet(target, source, new long[] {0}, new long[] {Long.MAX_VALUE}, new long[] {1});
  }

  static PtNDArray cast(PtNDArray x, DType dtype) {
    return JniUtils.to(x, typeOf(dtype), Device.cpu());
  }

  static PtNDArray reshape(PtNDArray x, long... dims) {
    return JniUtils.reshape(x, dims);
  }
}

package org.isotensor.backend.tensorflow;

import static org.tensorflow.internal.c_api.global.tensorflow.TF_DeleteTensor;
import static org.tensorflow.internal.c_api.global.tensorflow.TF_TensorBitcastFrom;
import static org.tensorflow.internal.c_api.global.tensorflow.TF_TensorData;

import java.lang.ref.Reference;
import java.nio.Buffer;
import java.util.Objects;
import java.util.function.Function;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.spi.DirectElements;
import org.jspecify.annotations.Nullable;
import org.tensorflow.RawTensor;
import org.tensorflow.TensorMapper;
import org.tensorflow.internal.c_api.TF_Tensor;
import org.tensorflow.types.TBfloat16;
import org.tensorflow.types.TBool;
import org.tensorflow.types.TFloat16;
import org.tensorflow.types.TFloat32;
import org.tensorflow.types.TFloat64;
import org.tensorflow.types.TInt32;
import org.tensorflow.types.TInt64;
import org.tensorflow.types.TUint8;
import org.tensorflow.types.family.TType;

/** Exchanges tensors with code that uses TensorFlow directly. */
public final class TensorFlowTensors {
  private TensorFlowTensors() {}

  /**
   * Copies a TensorFlow tensor to a backend of any engine. The caller keeps {@code source}.
   *
   * @throws IllegalArgumentException if it is sparse, or its type is not a {@link DType}
   * @throws IllegalStateException if it is closed
   */
  public static Tensor copyFrom(Backend backend, org.tensorflow.Tensor source) {
    Objects.requireNonNull(backend, "copyFrom: backend is null");
    Objects.requireNonNull(source, "copyFrom: source is null");
    if (source.isSparse()) {
      throw new IllegalArgumentException("copyFrom: source is sparse, expected a dense tensor");
    }
    DType dtype = dtypeOf(source);
    Shape shape = Shape.of(source.shape().asArray());
    TF_Tensor pointer = Access.pointer(source);
    try {
      return backend.tensorFrom(
          shape, dtype, sink -> elements(pointer, dtype, shape).windows().forEach(sink::put));
    } finally {
      Reference.reachabilityFence(source);
    }
  }

  /**
   * Copies a tensor of any engine to a new {@link TFloat32}, {@link TFloat64}, {@link TFloat16},
   * {@link TBfloat16}, {@link TInt32}, {@link TInt64}, {@link TUint8} or {@link TBool}, which the
   * caller closes.
   *
   * @throws IllegalArgumentException if it is int8, for which TensorFlow Java has no type
   */
  public static TType copyToTensor(Tensor source) {
    Objects.requireNonNull(source, "copyToTensor: source is null");
    return copy("copyToTensor", source);
  }

  private static TType copy(String op, Tensor source) {
    // An empty tensor is never read, so this is where a closed one is refused.
    source.stopGradient().close();
    TType copy = allocate(op, source);
    try {
      long offset = 0;
      for (Buffer window :
          elements(Access.pointer(copy), source.dtype(), source.shape()).windows()) {
        source.read(offset, window);
        offset += window.capacity();
      }
      return copy;
    } catch (RuntimeException | Error e) {
      copy.close();
      throw e;
    }
  }

  /**
   * Lends a tensor of the engine {@code tensorflow}, without a copy, for the length of a callback.
   * The callback may read it, or feed it to a session, but must not change it, nor keep it or its
   * {@link RawTensor#data}.
   *
   * @return what the callback returns
   * @throws IllegalArgumentException if the tensor belongs to another engine, or is int8
   */
  public static <R extends @Nullable Object> R lend(
      Tensor tensor, Function<? super RawTensor, ? extends R> callback) {
    Objects.requireNonNull(tensor, "lend: tensor is null");
    Objects.requireNonNull(callback, "lend: callback is null");
    String engine = tensor.backend().name();
    if (!engine.equals("tensorflow")) {
      throw new IllegalArgumentException(
          "lend: tensor is on the engine " + engine + ", expected tensorflow; use copyToTensor");
    }
    if (tensor.shape().size() == 0) {
      try (TType empty = copy("lend", tensor)) {
        return callback.apply(empty.asRawTensor());
      }
    }
    return tensor.withHandle(
        TfTensor.class,
        handle -> {
          try (RawTensor view = allocate("lend", tensor).asRawTensor()) {
            share(handle, tensor, view);
            return callback.apply(view);
          }
        });
  }

  /** TensorFlow cannot wrap a native tensor, so a new one swaps its untouched memory for ours. */
  private static void share(TfTensor handle, Tensor tensor, RawTensor view) {
    long[] dims = tensor.shape().toLongArray();
    TF_Tensor source = handle.resolve();
    try (Status status = new Status()) {
      int type = Attributes.code(tensor.dtype());
      TF_TensorBitcastFrom(source, type, Access.pointer(view), dims, dims.length, status.pointer());
      status.check("lend");
    } finally {
      TF_DeleteTensor(source);
    }
  }

  private static DirectElements elements(TF_Tensor pointer, DType dtype, Shape shape) {
    return TfTensor.elementsAt(TF_TensorData(pointer), dtype, shape.size());
  }

  private static TType allocate(String op, Tensor like) {
    Class<? extends TType> type =
        switch (like.dtype()) {
          case FLOAT32 -> TFloat32.class;
          case FLOAT64 -> TFloat64.class;
          case INT32 -> TInt32.class;
          case INT64 -> TInt64.class;
          case BOOL -> TBool.class;
          case FLOAT16 -> TFloat16.class;
          case BFLOAT16 -> TBfloat16.class;
          case UINT8 -> TUint8.class;
          case INT8 ->
              throw new IllegalArgumentException(
                  op
                      + ": the tensor is int8, for which TensorFlow Java has no type; cast it to int32");
        };
    return org.tensorflow.Tensor.of(
        type, org.tensorflow.ndarray.Shape.of(like.shape().toLongArray()));
  }

  private static DType dtypeOf(org.tensorflow.Tensor source) {
    return switch (source.dataType()) {
      case DT_FLOAT -> DType.FLOAT32;
      case DT_DOUBLE -> DType.FLOAT64;
      case DT_INT32 -> DType.INT32;
      case DT_INT64 -> DType.INT64;
      case DT_BOOL -> DType.BOOL;
      case DT_HALF -> DType.FLOAT16;
      case DT_BFLOAT16 -> DType.BFLOAT16;
      case DT_UINT8 -> DType.UINT8;
      default ->
          throw new IllegalArgumentException(
              "copyFrom: source has the type "
                  + source.dataType()
                  + ", expected float32, float64, float16, bfloat16, int32, int64, uint8 or bool");
    };
  }

  /** TensorFlow shows a tensor's native pointer to subclasses of its mapper. */
  private abstract static class Access extends TensorMapper<TType> {
    static TF_Tensor pointer(org.tensorflow.Tensor tensor) {
      return nativeHandle(tensor.asRawTensor());
    }
  }
}

package org.isotensor.backend.djl;

import ai.djl.Device;
import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDManager;
import ai.djl.ndarray.index.NDIndex;
import ai.djl.pytorch.engine.PtNDArray;
import ai.djl.pytorch.engine.PtNDManager;
import ai.djl.pytorch.jni.JniUtils;
import java.nio.Buffer;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.spi.DirectElements;
import org.jspecify.annotations.Nullable;

/** Exchanges tensors with code that uses DJL's PyTorch engine directly. */
public final class DjlTensors {
  private DjlTensors() {}

  /**
   * Copies an array, which may be a view, to a backend of any engine. The caller keeps {@code
   * source}.
   *
   * @throws IllegalArgumentException if it is sparse or not PyTorch's, or its type is not a {@link
   *     DType}. DJL reports PyTorch's bfloat16 as an unknown type, so that is refused too
   * @throws IllegalStateException if it is closed
   */
  public static Tensor copyFrom(Backend backend, NDArray source) {
    Objects.requireNonNull(backend, "copyFrom: backend is null");
    Objects.requireNonNull(source, "copyFrom: source is null");
    if (source.isReleased()) {
      throw new IllegalStateException("copyFrom: source is closed");
    }
    if (!(source instanceof PtNDArray array) || source.isSparse()) {
      throw new IllegalArgumentException(
          "copyFrom: source is a %s %s, expected a dense array of the PyTorch engine"
              .formatted(source.getSparseFormat(), source.getClass().getSimpleName()));
    }
    DType dtype = dtypeOf(source);
    // The caller's manager may be capped, as a model's is, so the temporary arrays get their own.
    try (NDManager temporary = source.getManager().getEngine().newBaseManager(source.getDevice())) {
      return backend.tensorFrom(
          Shape.of(source.getShape().getShape()),
          dtype,
          sink -> windows(viewIn(temporary, array), dtype).forEach(sink::put));
    }
  }

  /**
   * Copies a tensor of any engine to a new array, which belongs to {@code manager}.
   *
   * @throws IllegalArgumentException if the manager is not PyTorch's, on the CPU, or the tensor is
   *     bfloat16
   */
  public static NDArray copyToArray(Tensor source, NDManager manager) {
    Objects.requireNonNull(source, "copyToArray: source is null");
    Objects.requireNonNull(manager, "copyToArray: manager is null");
    if (!(manager instanceof PtNDManager pytorch) || !manager.getDevice().equals(Device.cpu())) {
      throw new IllegalArgumentException(
          "copyToArray: manager is a %s on %s, expected one of the PyTorch engine on the CPU"
              .formatted(manager.getClass().getSimpleName(), manager.getDevice()));
    }
    refuseBfloat16("copyToArray", "source", source);
    // An empty tensor is never read, so this is where a closed one is refused.
    source.stopGradient().close();
    PtNDArray copy = new Steps(pytorch).empty(source.dtype(), source.shape().toLongArray());
    try {
      long read = 0;
      for (Buffer window : DjlTensor.elementsOf(copy, source.dtype()).windows()) {
        source.read(read, window);
        read += window.position();
      }
    } catch (RuntimeException | Error e) {
      copy.close();
      throw e;
    }
    return copy;
  }

  /**
   * Lends a tensor of the engine {@code djl}, without a copy, for the length of a callback, which
   * must not change it or keep a view of it. Arrays that the callback derives from it are closed
   * with it, unless they are {@linkplain NDArray#attach attached} to another manager.
   *
   * @return what the callback returns
   * @throws IllegalArgumentException if the tensor belongs to another engine, or is bfloat16
   */
  public static <R extends @Nullable Object> R lend(
      Tensor tensor, Function<? super NDArray, ? extends R> callback) {
    Objects.requireNonNull(tensor, "lend: tensor is null");
    Objects.requireNonNull(callback, "lend: callback is null");
    if (!tensor.backend().name().equals("djl")) {
      throw new IllegalArgumentException(
          "lend: tensor is on the engine %s, expected djl; use copyToArray"
              .formatted(tensor.backend().name()));
    }
    refuseBfloat16("lend", "tensor", tensor);
    try (NDManager loan = DjlEngine.newManager()) {
      return tensor.shape().size() == 0
          ? callback.apply(copyToArray(tensor, loan))
          : tensor.withHandle(
              DjlTensor.class, handle -> callback.apply(viewIn(loan, handle.array())));
    }
  }

  /** Returns a view of all of an array that belongs to another manager. */
  private static PtNDArray viewIn(NDManager manager, PtNDArray array) {
    return JniUtils.indexAdv(array, new NDIndex("..."), (PtNDManager) manager);
  }

  /** Maps an array of any strides and device; what that allocates goes to the array's manager. */
  private static List<Buffer> windows(PtNDArray array, DType dtype) {
    PtNDArray flat = Steps.reshape(array.toDevice(Device.cpu(), false), array.size());
    return new DirectElements(
            dtype,
            flat.size(),
            (first, count) -> JniUtils.slice(flat, 0, first, first + count, 1).toByteBuffer(true))
        .windows();
  }

  private static DType dtypeOf(NDArray source) {
    return switch (source.getDataType()) {
      case FLOAT32 -> DType.FLOAT32;
      case FLOAT64 -> DType.FLOAT64;
      case INT32 -> DType.INT32;
      case INT64 -> DType.INT64;
      case BOOLEAN -> DType.BOOL;
      case FLOAT16 -> DType.FLOAT16;
      case INT8 -> DType.INT8;
      case UINT8 -> DType.UINT8;
      default ->
          throw new IllegalArgumentException(
              "copyFrom: source has the type "
                  + source.getDataType()
                  + ", expected float32, float64, float16, int32, int64, int8, uint8 or boolean;"
                  + " convert it with toType(DataType.FLOAT32, false), which is exact for bfloat16");
    };
  }

  private static void refuseBfloat16(String op, String argument, Tensor tensor) {
    if (tensor.dtype() == DType.BFLOAT16) {
      throw new IllegalArgumentException(
          "%s: %s is bfloat16, which DJL's arrays cannot be; cast it to float32, which is exact"
              .formatted(op, argument));
    }
  }
}

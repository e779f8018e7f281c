package org.isotensor.backend.nd4j;

import java.lang.ref.Reference;
import java.nio.Buffer;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ObjLongConsumer;
import org.bytedeco.javacpp.Pointer;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.jspecify.annotations.Nullable;
import org.nd4j.linalg.api.buffer.DataBuffer;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.memory.MemoryWorkspace;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;

/** Exchanges tensors with ND4J's own arrays. The two copies work with a backend of any engine. */
public final class Nd4jTensors {
  static {
    startNd4j();
  }

  private Nd4jTensors() {}

  /**
   * Copies an array, in either order or a view, to a new tensor. The caller keeps the array. {@code
   * Nd4j.empty()}, which has neither axes nor elements, gives the shape {@code [0]}.
   *
   * @throws IllegalArgumentException if no {@link DType} matches the array's type
   * @throws IllegalStateException if the array is closed
   */
  public static Tensor copyFrom(Backend backend, INDArray array) {
    Objects.requireNonNull(backend, "copyFrom: backend is null");
    Objects.requireNonNull(array, "copyFrom: array is null");
    if (array.wasClosed()) {
      throw new IllegalStateException("copyFrom: array is closed");
    }
    DType dtype = dtypeOf(array);
    Shape shape = array.isEmpty() && array.rank() == 0 ? Shape.of(0) : Shape.of(array.shape());
    return backend.tensorFrom(
        shape,
        dtype,
        sink -> {
          if (shape.size() == 0) {
            return;
          }
          // An array's data() ignores its order and strides.
          try (MemoryWorkspace none = Nd4j.getMemoryManager().scopeOutOfWorkspaces();
              INDArray dense = isPlain(array) ? null : array.dup('c')) {
            forEachPiece(dense == null ? array : dense, dtype, (piece, start) -> sink.put(piece));
          }
        });
  }

  /** Copies a tensor to a new row-major array, which the caller owns and no workspace does. */
  public static INDArray copyToArray(Tensor tensor) {
    Objects.requireNonNull(tensor, "copyToArray: tensor is null");
    // The second handle fails early if the tensor is closed, and keeps it readable if it is not.
    try (Tensor source = tensor.stopGradient()) {
      long[] dims = source.shape().toLongArray();
      INDArray array = Nd4j.createUninitializedDetached(Native.type(source.dtype()), 'c', dims);
      try {
        forEachPiece(array, source.dtype(), (piece, start) -> source.read(start, piece));
        return array;
      } catch (RuntimeException e) {
        array.close();
        throw e;
      }
    }
  }

  /**
   * Lends a tensor's memory as a row-major array, without a copy. The callback must not change or
   * close the array, nor keep it or a view of it; it is closed when the callback returns.
   *
   * @return what the callback returns
   * @throws IllegalArgumentException if the tensor is of another engine
   */
  public static <R extends @Nullable Object> R lend(
      Tensor tensor, Function<? super INDArray, ? extends R> callback) {
    Objects.requireNonNull(tensor, "lend: tensor is null");
    Objects.requireNonNull(callback, "lend: callback is null");
    if (!tensor.backend().name().equals("nd4j")) {
      throw new IllegalArgumentException(
          "lend: tensor is of the engine "
              + tensor.backend().name()
              + ", expected nd4j; use copyToArray");
    }
    if (tensor.shape().size() == 0) {
      return callback.apply(copyToArray(tensor));
    }
    return tensor.withHandle(
        View.class,
        view -> {
          try (INDArray array = wrap(view, Native.type(view.dtype))) {
            return callback.apply(array);
          }
        });
  }

  /** Returns an array over a dense view's memory. Closing it frees nothing of that. */
  static INDArray wrap(View view, DataType type) {
    Pointer start = Native.pointer(view.address()).capacity(view.size());
    DataBuffer data = Nd4j.createBuffer(start, view.size(), type);
    return Nd4j.create(data, view.dims, view.strides, 0, 'c', data.dataType());
  }

  /**
   * ND4J looks for its backend once, through the context class loader. On a thread of the common
   * pool, that loader does not see the jars inside a Spring Boot jar.
   */
  private static void startNd4j() {
    Thread thread = Thread.currentThread();
    ClassLoader context = thread.getContextClassLoader();
    if (context == null || context.getResource("org/nd4j/linalg/factory/Nd4j.class") == null) {
      thread.setContextClassLoader(Nd4jTensors.class.getClassLoader());
    }
    try {
      Nd4j.getBackend();
    } finally {
      thread.setContextClassLoader(context);
    }
  }

  private static boolean isPlain(INDArray array) {
    return array.ordering() == 'c'
        && array.elementWiseStride() == 1
        && !array.isView()
        && !array.isAttached();
  }

  private static void forEachPiece(INDArray dense, DType dtype, ObjLongConsumer<Buffer> action) {
    long start = 0;
    long address = dense.isEmpty() ? 0 : dense.data().addressPointer().address();
    try {
      for (Buffer piece : Native.elements(address, dtype, dense.length()).windows()) {
        action.accept(piece, start);
        start += piece.capacity();
      }
    } finally {
      // ND4J frees an array's memory once it is unreachable.
      Reference.reachabilityFence(dense);
    }
  }

  private static DType dtypeOf(INDArray array) {
    return switch (array.dataType()) {
      case FLOAT -> DType.FLOAT32;
      case DOUBLE -> DType.FLOAT64;
      case INT -> DType.INT32;
      case LONG -> DType.INT64;
      case BOOL -> DType.BOOL;
      case HALF -> DType.FLOAT16;
      case BFLOAT16 -> DType.BFLOAT16;
      case BYTE -> DType.INT8;
      case UBYTE -> DType.UINT8;
      default ->
          throw new IllegalArgumentException(
              "copyFrom: array is of type "
                  + array.dataType()
                  + ", expected FLOAT, DOUBLE, HALF, BFLOAT16, INT, LONG, BYTE, UBYTE or BOOL;"
                  + " convert it with castTo");
    };
  }
}

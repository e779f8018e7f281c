package org.isotensor.backend.tensorflow;

import static org.tensorflow.internal.c_api.global.tensorflow.TFE_DeleteOp;
import static org.tensorflow.internal.c_api.global.tensorflow.TFE_Execute;
import static org.tensorflow.internal.c_api.global.tensorflow.TFE_NewOp;
import static org.tensorflow.internal.c_api.global.tensorflow.TFE_NewTensorHandle;
import static org.tensorflow.internal.c_api.global.tensorflow.TFE_OpAddInput;
import static org.tensorflow.internal.c_api.global.tensorflow.TFE_TensorHandleResolve;
import static org.tensorflow.internal.c_api.global.tensorflow.TF_DeleteTensor;
import static org.tensorflow.internal.c_api.global.tensorflow.TF_SetShape;
import static org.tensorflow.internal.c_api.global.tensorflow.TF_TensorData;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.bytedeco.javacpp.IntPointer;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerPointer;
import org.isotensor.DType;
import org.isotensor.MemoryLimitException;
import org.isotensor.Shape;
import org.tensorflow.internal.c_api.TFE_Op;
import org.tensorflow.internal.c_api.TFE_TensorHandle;
import org.tensorflow.internal.c_api.TF_Tensor;

/**
 * The TensorFlow calls of one kernel. Closing frees every handle that they made but the one kept.
 * An input's buffer is never reused for an output, since the handle that we hold protects it.
 */
final class Steps implements AutoCloseable {
  private static final Shape SCALAR = Shape.of();

  private final Context context;
  private final Status status = new Status();
  private final List<TFE_TensorHandle> made = new ArrayList<>();

  Steps(Context context) {
    this.context = context;
  }

  /** The fault of a kernel that gets a dtype which the SPI promises it never will. */
  static IllegalStateException noKernel(DType dtype) {
    return new IllegalStateException("tensorflow: this kernel does not take " + dtype);
  }

  /** Passes ownership of one of these steps' results to the caller. */
  TfTensor keep(TFE_TensorHandle result, DType dtype) {
    if (!made.removeIf(handle -> handle.address() == result.address())) {
      throw new IllegalStateException(
          "tensorflow: a kernel returned a handle that it did not make");
    }
    return new TfTensor(result, dtype);
  }

  TFE_TensorHandle op(String name, TFE_TensorHandle... inputs) {
    return op(name, attributes -> {}, inputs);
  }

  TFE_TensorHandle op(String name, Consumer<Attributes> attributes, TFE_TensorHandle... inputs) {
    TFE_TensorHandle output = new TFE_TensorHandle();
    run(name, attributes, inputs, op -> TFE_Execute(op, output, new int[] {1}, status.pointer()));
    return ownResult(output);
  }

  /** Runs an op that has two outputs, and returns the second. */
  TFE_TensorHandle secondOf(String name, TFE_TensorHandle... inputs) {
    Pointer memory = Pointer.malloc(3 * Long.BYTES);
    try {
      PointerPointer<?> outputs = new PointerPointer<>(memory);
      IntPointer count = new IntPointer(memory).position(2 * Long.BYTES / Integer.BYTES).put(2);
      run(name, attributes -> {}, inputs, op -> TFE_Execute(op, outputs, count, status.pointer()));
      ownResult(new TFE_TensorHandle(outputs.get(0)));
      return ownResult(new TFE_TensorHandle(outputs.get(1)));
    } finally {
      Pointer.free(memory);
    }
  }

  TFE_TensorHandle cast(TFE_TensorHandle x, DType dtype) {
    return op("Cast", set -> set.type("DstT", dtype), x);
  }

  TFE_TensorHandle select(TFE_TensorHandle condition, TFE_TensorHandle a, TFE_TensorHandle b) {
    return op("SelectV2", condition, a, b);
  }

  TFE_TensorHandle transpose(TFE_TensorHandle x, int... permutation) {
    return op("Transpose", x, ints(permutation));
  }

  /** Returns a view, for a fraction of the cost of the op Reshape. */
  TFE_TensorHandle reshape(TFE_TensorHandle x, long... dims) {
    TF_Tensor view = TFE_TensorHandleResolve(x, status.pointer());
    status.check("reshape");
    TF_SetShape(view, dims, dims.length);
    return adopt(view);
  }

  TFE_TensorHandle allocate(DType dtype, Shape shape) {
    return filled(dtype, shape, data -> {});
  }

  TFE_TensorHandle scalar(DType dtype, Number value) {
    return single(dtype, SCALAR, value);
  }

  /** Makes a tensor of a shape with one element. */
  TFE_TensorHandle single(DType dtype, Shape shape, Number value) {
    return filled(
        dtype,
        shape,
        data -> {
          ByteBuffer bytes = data.capacity(dtype.byteSize()).asByteBuffer();
          switch (dtype) {
            case FLOAT32 -> bytes.putFloat(value.floatValue());
            case FLOAT64 -> bytes.putDouble(value.doubleValue());
            case INT32 -> bytes.putInt(value.intValue());
            case INT64 -> bytes.putLong(value.longValue());
            case BOOL -> bytes.put(value.byteValue());
            case FLOAT16, BFLOAT16, INT8, UINT8 -> throw noKernel(dtype);
          }
        });
  }

  TFE_TensorHandle axis(int axis) {
    return scalar(DType.INT32, axis);
  }

  TFE_TensorHandle ints(int... values) {
    return vector(DType.INT32, IntBuffer.wrap(values));
  }

  TFE_TensorHandle longs(long... values) {
    return vector(DType.INT64, LongBuffer.wrap(values));
  }

  /** Returns the only element of {@code x}. */
  Number read(TFE_TensorHandle x, DType dtype) {
    return new TfTensor(x, dtype).elements().get(0);
  }

  @Override
  public void close() {
    made.forEach(handle -> context.delete(handle, status));
    status.close();
  }

  private void run(
      String name,
      Consumer<Attributes> attributes,
      TFE_TensorHandle[] inputs,
      Consumer<TFE_Op> execute) {
    TFE_Op op = TFE_NewOp(context.pointer(), name, status.pointer());
    status.check(name);
    try {
      for (TFE_TensorHandle input : inputs) {
        TFE_OpAddInput(op, input, status.pointer());
        status.check(name);
      }
      attributes.accept(new Attributes(op));
      execute.accept(op);
      status.check(name);
    } finally {
      TFE_DeleteOp(op);
    }
  }

  private TFE_TensorHandle vector(DType dtype, Buffer values) {
    int length = values.remaining();
    return filled(
        dtype, Shape.of(length), data -> TfTensor.elementsAt(data, dtype, length).write(0, values));
  }

  private TFE_TensorHandle filled(DType dtype, Shape shape, Consumer<Pointer> fill) {
    long bytes = shape.size() * dtype.byteSize();
    TF_Tensor tensor = Allocator.tensor(dtype, shape, bytes);
    Pointer data = tensor == null ? null : TF_TensorData(tensor);
    if (tensor == null || data == null) {
      TF_DeleteTensor(tensor);
      throw new MemoryLimitException(
          "tensorflow: the system has no memory for " + bytes + " bytes");
    }
    TFE_TensorHandle handle = adopt(tensor);
    fill.accept(data);
    return handle;
  }

  private TFE_TensorHandle adopt(TF_Tensor tensor) {
    TFE_TensorHandle handle = TFE_NewTensorHandle(tensor, status.pointer());
    TF_DeleteTensor(tensor);
    status.check("allocation");
    return own(handle);
  }

  private TFE_TensorHandle ownResult(TFE_TensorHandle result) {
    PooledMemory.taken(result, status);
    return own(result);
  }

  private TFE_TensorHandle own(TFE_TensorHandle handle) {
    made.add(handle);
    context.count();
    return handle;
  }
}

package org.isotensor.benchmarks;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.IntPointer;
import org.bytedeco.javacpp.PointerPointer;
import org.tensorflow.internal.c_api.TFE_Context;
import org.tensorflow.internal.c_api.TFE_ContextOptions;
import org.tensorflow.internal.c_api.TFE_Op;
import org.tensorflow.internal.c_api.TFE_TensorHandle;
import org.tensorflow.internal.c_api.TF_Status;
import org.tensorflow.internal.c_api.TF_Tensor;
import org.tensorflow.internal.c_api.global.tensorflow;

/**
 * TensorFlow's eager mode called directly, with its default options. This uses the C API under
 * {@code Ops}: it runs the same kernels with less overhead, and it alone can free a single result.
 */
final class TensorFlowPeer implements Peer<TFE_TensorHandle> {
  private final boolean channelsLast;
  private final TF_Status status = TF_Status.newStatus();
  private final TFE_ContextOptions options = TFE_ContextOptions.newContextOptions();
  private final TFE_Context context = TFE_Context.newContext(options, status);
  private final BytePointer samePadding = new BytePointer("SAME");
  private final TFE_TensorHandle bothAxes = longs(0, 1);
  private final TFE_TensorHandle toChannelsLast = longs(0, 2, 3, 1);
  private final TFE_TensorHandle toChannelsFirst = longs(0, 3, 1, 2);
  private final TFE_TensorHandle toFilter = longs(2, 3, 1, 0);

  /** Convolves images in TensorFlow's own layout, or else starts and ends with channels first. */
  TensorFlowPeer(boolean channelsLast) {
    this.channelsLast = channelsLast;
  }

  @Override
  public TFE_TensorHandle constant(float value, long... dims) {
    TFE_TensorHandle shape = longs(dims);
    TFE_TensorHandle scalar = upload(new float[] {value});
    TFE_TensorHandle filled = run("Fill", shape, scalar);
    release(shape);
    release(scalar);
    return filled;
  }

  @Override
  public TFE_TensorHandle upload(float[] data, long... dims) {
    return create(tensorflow.TF_FLOAT, Float.BYTES, dims, bytes -> bytes.asFloatBuffer().put(data));
  }

  @Override
  public float[] readBack(TFE_TensorHandle x) {
    TF_Tensor tensor = tensorflow.TFE_TensorHandleResolve(x, status);
    float[] values = new float[(int) tensorflow.TF_TensorElementCount(tensor)];
    bytesOf(tensor).asFloatBuffer().get(values);
    tensorflow.TF_DeleteTensor(tensor);
    return values;
  }

  @Override
  public TFE_TensorHandle add(TFE_TensorHandle a, TFE_TensorHandle b) {
    return run("AddV2", a, b);
  }

  @Override
  public TFE_TensorHandle sum(TFE_TensorHandle x) {
    return run("Sum", x, bothAxes);
  }

  @Override
  public TFE_TensorHandle softmax(TFE_TensorHandle x) {
    return run("Softmax", x);
  }

  @Override
  public TFE_TensorHandle matmul(TFE_TensorHandle a, TFE_TensorHandle b) {
    return run("MatMul", a, b);
  }

  @Override
  public TFE_TensorHandle conv2d(TFE_TensorHandle images, TFE_TensorHandle kernel) {
    if (channelsLast) {
      return convolve(images, kernel);
    }
    TFE_TensorHandle input = run("Transpose", images, toChannelsLast);
    TFE_TensorHandle filter = run("Transpose", kernel, toFilter);
    TFE_TensorHandle output = convolve(input, filter);
    release(input);
    release(filter);
    TFE_TensorHandle result = run("Transpose", output, toChannelsFirst);
    release(output);
    return result;
  }

  @Override
  public boolean channelsLast() {
    return channelsLast;
  }

  @Override
  public void release(TFE_TensorHandle x) {
    tensorflow.TFE_DeleteTensorHandle(x);
  }

  @Override
  public void close() {
    List.of(bothAxes, toChannelsLast, toChannelsFirst, toFilter).forEach(this::release);
    List.of(context, options, status, samePadding).forEach(pointer -> pointer.close());
  }

  private TFE_TensorHandle convolve(TFE_TensorHandle images, TFE_TensorHandle filter) {
    TFE_Op op = op("Conv2D");
    tensorflow.TFE_OpSetAttrIntList(op, "strides", new long[] {1, 1, 1, 1}, 4);
    tensorflow.TFE_OpSetAttrString(op, "padding", samePadding, "SAME".length());
    return execute(op, images, filter);
  }

  TFE_Op op(String name) {
    return tensorflow.TFE_NewOp(context, name, status);
  }

  TFE_TensorHandle run(String name, TFE_TensorHandle... inputs) {
    return execute(op(name), inputs);
  }

  TFE_TensorHandle execute(TFE_Op op, TFE_TensorHandle... inputs) {
    addInputs(op, inputs);
    TFE_TensorHandle output = new TFE_TensorHandle();
    tensorflow.TFE_Execute(op, output, new int[] {1}, status);
    finish(op);
    return output;
  }

  List<TFE_TensorHandle> executeForMany(TFE_Op op, int count, TFE_TensorHandle... inputs) {
    addInputs(op, inputs);
    try (PointerPointer<TFE_TensorHandle> outputs = new PointerPointer<>(count);
        IntPointer length = new IntPointer(1L).put(count)) {
      tensorflow.TFE_Execute(op, outputs, length, status);
      finish(op);
      return IntStream.range(0, count).mapToObj(i -> new TFE_TensorHandle(outputs.get(i))).toList();
    }
  }

  TFE_TensorHandle concatAndRelease(List<TFE_TensorHandle> parts, TFE_TensorHandle axis) {
    TFE_Op op = op("ConcatV2");
    try (PointerPointer<TFE_TensorHandle> list =
        new PointerPointer<>(parts.toArray(TFE_TensorHandle[]::new))) {
      tensorflow.TFE_OpAddInputList(op, list, parts.size(), status);
    }
    TFE_TensorHandle joined = execute(op, axis);
    parts.forEach(this::release);
    return joined;
  }

  private void addInputs(TFE_Op op, TFE_TensorHandle... inputs) {
    for (TFE_TensorHandle input : inputs) {
      tensorflow.TFE_OpAddInput(op, input, status);
    }
  }

  private void finish(TFE_Op op) {
    tensorflow.TFE_DeleteOp(op);
    status.throwExceptionIfNotOK();
  }

  TFE_TensorHandle integer(int value) {
    return create(tensorflow.TF_INT32, Integer.BYTES, new long[0], bytes -> bytes.putInt(value));
  }

  TFE_TensorHandle integers(int[] values) {
    long[] dims = {values.length};
    return create(
        tensorflow.TF_INT32, Integer.BYTES, dims, bytes -> bytes.asIntBuffer().put(values));
  }

  TFE_TensorHandle longs(long... values) {
    long[] dims = {values.length};
    return create(tensorflow.TF_INT64, Long.BYTES, dims, bytes -> bytes.asLongBuffer().put(values));
  }

  private TFE_TensorHandle create(int type, int width, long[] dims, Consumer<ByteBuffer> fill) {
    long bytes = Arrays.stream(dims).reduce(width, Math::multiplyExact);
    TF_Tensor tensor = tensorflow.TF_AllocateTensor(type, dims, dims.length, bytes);
    fill.accept(bytesOf(tensor));
    TFE_TensorHandle handle = tensorflow.TFE_NewTensorHandle(tensor, status);
    tensorflow.TF_DeleteTensor(tensor);
    return handle;
  }

  private static ByteBuffer bytesOf(TF_Tensor tensor) {
    return tensorflow.TF_TensorData(tensor)
        .capacity(tensorflow.TF_TensorByteSize(tensor))
        .asByteBuffer();
  }
}

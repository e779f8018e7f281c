package com.example.ojalgo;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.spi.Capabilities;
import org.isotensor.spi.Engine;
import org.ojalgo.array.ArrayAnyD;

/**
 * A complete backend from the six required methods.
 *
 * <p>ojAlgo is column-major: its first index varies fastest, where Isotensor's last does. So an array
 * gets the tensor's axes in reverse. Element {@code [i, j, k]} of the tensor is {@code (k, j, i)} of
 * the array, and both have it at the same flat offset.
 */
class OjAlgoEngine implements Engine<OjAlgoEngine.Handle> {
  /** An array with the dtype that it holds. */
  record Handle(DType dtype, ArrayAnyD<Double> array) {}

  static {
    // Or else ojAlgo prints a notice to standard output when it does not know the hardware.
    System.getProperties().putIfAbsent("shut.up.ojAlgo", "true");
  }

  private static final Map<DType, ArrayAnyD.Factory<Double>> FACTORIES =
      Map.of(
          DType.FLOAT32, ArrayAnyD.R032,
          DType.FLOAT64, ArrayAnyD.R064,
          DType.INT32, ArrayAnyD.Z032,
          DType.INT64, ArrayAnyD.Z064,
          DType.BOOL, ArrayAnyD.Z008);

  /** The arrays that are not yet released, by which the test kit finds leaks. */
  final AtomicLong live = new AtomicLong();

  @Override
  public Capabilities capabilities() {
    return Capabilities.of(FACTORIES.keySet(), Shape.MAX_RANK);
  }

  @Override
  public Handle allocate(DType dtype, Shape shape) {
    // An ojAlgo array has at least one axis.
    long[] dims = shape.rank() == 0 ? new long[] {1} : shape.toColumnMajor().toLongArray();
    Handle handle = new Handle(dtype, FACTORIES.get(dtype).make(dims));
    live.incrementAndGet();
    return handle;
  }

  /** Each dtype has its own accessor: a double cannot carry every long, or every float's bits. */
  @Override
  public void write(Handle handle, long offset, Buffer source) {
    ArrayAnyD<Double> array = handle.array();
    for (long i = offset; source.hasRemaining(); i++) {
      switch (handle.dtype()) {
        case FLOAT32 -> array.set(i, ((FloatBuffer) source).get());
        case FLOAT64 -> array.set(i, ((DoubleBuffer) source).get());
        case INT32 -> array.set(i, ((IntBuffer) source).get());
        case INT64 -> array.set(i, ((LongBuffer) source).get());
        case BOOL -> array.set(i, ((ByteBuffer) source).get());
      }
    }
  }

  @Override
  public void read(Handle handle, long offset, Buffer target) {
    ArrayAnyD<Double> array = handle.array();
    for (long i = offset; target.hasRemaining(); i++) {
      switch (handle.dtype()) {
        case FLOAT32 -> ((FloatBuffer) target).put(array.floatValue(i));
        case FLOAT64 -> ((DoubleBuffer) target).put(array.doubleValue(i));
        case INT32 -> ((IntBuffer) target).put(array.intValue(i));
        case INT64 -> ((LongBuffer) target).put(array.longValue(i));
        case BOOL -> ((ByteBuffer) target).put(array.byteValue(i));
      }
    }
  }

  /** The array is on the heap. A native library would free its memory here. */
  @Override
  public void release(Handle handle) {
    live.decrementAndGet();
  }

  @Override
  public void close() {}
}

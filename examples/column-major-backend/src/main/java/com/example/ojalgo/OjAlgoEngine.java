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
import org.ojalgo.array.ArrayR032;
import org.ojalgo.array.ArrayR064;
import org.ojalgo.array.ArrayZ008;
import org.ojalgo.array.ArrayZ032;
import org.ojalgo.array.ArrayZ064;
import org.ojalgo.array.DenseArray;

/**
 * A complete backend from the six required methods.
 *
 * <p>ojAlgo is column-major: its first index varies fastest, where Isotensor's last does. So an
 * array gets the tensor's axes in reverse. Element {@code [i, j, k]} of the tensor is {@code (k, j,
 * i)} of the array, and both have it at the same flat offset.
 */
class OjAlgoEngine implements Engine<OjAlgoEngine.Handle> {
  /**
   * A dense array, and the dimensions by which ojAlgo indexes it. {@code ArrayAnyD} would hold
   * both, but it cuts a large array into segments, and those round a long to a double.
   */
  record Handle(DType dtype, long[] dims, DenseArray<Double> array) {}

  static {
    // Or else ojAlgo prints a notice to standard output when it does not know the hardware.
    System.getProperties().putIfAbsent("shut.up.ojAlgo", "true");
  }

  private static final Map<DType, DenseArray.Factory<Double>> FACTORIES =
      Map.of(
          DType.FLOAT32, ArrayR032.FACTORY,
          DType.FLOAT64, ArrayR064.FACTORY,
          DType.INT32, ArrayZ032.FACTORY,
          DType.INT64, ArrayZ064.FACTORY,
          DType.BOOL, ArrayZ008.FACTORY);

  /** The arrays that are not yet released, by which the test kit finds leaks. */
  final AtomicLong live = new AtomicLong();

  @Override
  public Capabilities capabilities() {
    return Capabilities.of(FACTORIES.keySet(), Shape.MAX_RANK);
  }

  @Override
  public Handle allocate(DType dtype, Shape shape) {
    // ojAlgo cannot index with no axis.
    long[] dims = shape.rank() == 0 ? new long[] {1} : shape.toColumnMajor().toLongArray();
    Handle handle = new Handle(dtype, dims, FACTORIES.get(dtype).make(shape.size()));
    live.incrementAndGet();
    return handle;
  }

  /** Each dtype has its own accessor: a double cannot carry every long, or every float's bits. */
  @Override
  public void write(Handle handle, long offset, Buffer source) {
    DenseArray<Double> array = handle.array();
    for (long i = offset; source.hasRemaining(); i++) {
      switch (handle.dtype()) {
        case FLOAT32 -> array.set(i, ((FloatBuffer) source).get());
        case FLOAT64 -> array.set(i, ((DoubleBuffer) source).get());
        case INT32 -> array.set(i, ((IntBuffer) source).get());
        case INT64 -> array.set(i, ((LongBuffer) source).get());
        case BOOL -> array.set(i, ((ByteBuffer) source).get());
        default -> throw new AssertionError("undeclared dtype " + handle.dtype());
      }
    }
  }

  @Override
  public void read(Handle handle, long offset, Buffer target) {
    DenseArray<Double> array = handle.array();
    for (long i = offset; target.hasRemaining(); i++) {
      switch (handle.dtype()) {
        case FLOAT32 -> ((FloatBuffer) target).put(array.floatValue(i));
        case FLOAT64 -> ((DoubleBuffer) target).put(array.doubleValue(i));
        case INT32 -> ((IntBuffer) target).put(array.intValue(i));
        case INT64 -> ((LongBuffer) target).put(array.longValue(i));
        case BOOL -> ((ByteBuffer) target).put(array.byteValue(i));
        default -> throw new AssertionError("undeclared dtype " + handle.dtype());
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

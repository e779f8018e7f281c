package org.isotensor.backend.nd4j;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.bytedeco.javacpp.LongPointer;
import org.bytedeco.javacpp.Pointer;
import org.isotensor.DType;
import org.nd4j.linalg.api.shape.options.ArrayOptionsHelper;
import org.nd4j.nativeblas.OpaqueDataBuffer;

/**
 * The native arguments of one kernel, valid until it returns. Shapes are written here because ND4J
 * keeps for ever each one that it makes itself.
 */
final class Arguments implements AutoCloseable {
  /** Room for a dozen shapes of rank 8. */
  private static final int CAPACITY = 2048;

  private static final Queue<Arguments> IDLE = new ConcurrentLinkedQueue<>();

  private final ByteBuffer scratch =
      ByteBuffer.allocateDirect(CAPACITY).order(ByteOrder.nativeOrder());
  private final long address = new Pointer(scratch).address();
  private final List<OpaqueDataBuffer> buffers = new ArrayList<>();

  private Arguments() {}

  static Arguments open() {
    Arguments idle = IDLE.poll();
    return idle != null ? idle : new Arguments();
  }

  OpaqueDataBuffer data(View view) {
    return wrap(Native.pointer(view.address()), view.size(), view.dtype);
  }

  LongPointer shape(View view) {
    long step = view.dims.length == 1 ? Math.max(view.strides[0], 0) : view.isDense() ? 1 : 0;
    return shape(view.dtype, view.dims, view.strides, step);
  }

  /** Returns ND4J's shape record; {@code step} is the distance of all neighbours, or else 0. */
  private LongPointer shape(DType dtype, long[] dims, long[] strides, long step) {
    LongPointer start = longs(dims.length);
    append(dims);
    append(strides);
    append(ArrayOptionsHelper.setOptionBit(0, Native.type(dtype)), step, 'c');
    return start;
  }

  /** Returns the list of axes that holds just this one. */
  OpaqueDataBuffer axis(int axis) {
    Pointer start = Native.pointer(address + scratch.position());
    scratch.putInt(axis).putInt(0);
    return wrap(start, 1, DType.INT32);
  }

  LongPointer axisShape() {
    return shape(DType.INT32, new long[] {1}, new long[] {1}, 1);
  }

  LongPointer longs(long... values) {
    LongPointer start = new LongPointer(Native.pointer(address + scratch.position()));
    append(values);
    return start;
  }

  /** Frees the arguments, and throws if the kernel failed. */
  @Override
  public void close() {
    buffers.forEach(Native.OPS::deleteDataBuffer);
    buffers.clear();
    scratch.clear();
    IDLE.add(this);
    Native.check();
  }

  private void append(long... values) {
    for (long value : values) {
      scratch.putLong(value);
    }
  }

  private OpaqueDataBuffer wrap(Pointer data, long length, DType dtype) {
    OpaqueDataBuffer buffer =
        Native.OPS.dbCreateExternalDataBuffer(length, Native.type(dtype).toInt(), data, null);
    buffers.add(buffer);
    return buffer;
  }
}

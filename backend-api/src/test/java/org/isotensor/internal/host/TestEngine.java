package org.isotensor.internal.host;

import java.lang.reflect.Array;
import java.nio.Buffer;
import java.util.EnumSet;
import java.util.concurrent.atomic.AtomicLong;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.spi.Capabilities;
import org.isotensor.spi.Engine;

/** Holds arrays, which it may hide as a native engine would, and counts what is asked of it. */
class TestEngine implements Engine<Object> {
  final AtomicLong live = new AtomicLong();
  final AtomicLong elementsRead = new AtomicLong();
  final AtomicLong longestTransfer = new AtomicLong();
  private final boolean lendsArrays;

  TestEngine(boolean lendsArrays) {
    this.lendsArrays = lendsArrays;
  }

  @Override
  public Capabilities capabilities() {
    return Capabilities.of(EnumSet.allOf(DType.class), Shape.MAX_RANK);
  }

  /** Leaves rubbish in the memory, so that a kernel that counts on zeros fails. */
  @Override
  public Object allocate(DType dtype, Shape shape) {
    Object array = PrimitiveArrays.allocate(dtype, (int) shape.size());
    PrimitiveArrays.copy(PrimitiveArrays.of(dtype, 77), 0, 0, array, 0, Array.getLength(array));
    live.incrementAndGet();
    return array;
  }

  @Override
  public void write(Object handle, long offset, Buffer source) {
    longestTransfer.accumulateAndGet(source.remaining(), Math::max);
    Buffers.copy(source, Buffers.wrap(handle, (int) offset, source.remaining()));
  }

  @Override
  public void read(Object handle, long offset, Buffer target) {
    elementsRead.addAndGet(target.remaining());
    longestTransfer.accumulateAndGet(target.remaining(), Math::max);
    Buffers.copy(Buffers.wrap(handle, (int) offset, target.remaining()), target);
  }

  @Override
  public void release(Object handle) {
    live.decrementAndGet();
  }

  @Override
  public void close() {}

  @Override
  public Object heapArray(Object handle) {
    return lendsArrays ? handle : null;
  }
}

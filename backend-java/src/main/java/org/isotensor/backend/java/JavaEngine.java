package org.isotensor.backend.java;

import java.nio.Buffer;
import java.util.EnumSet;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicLong;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.spi.Capabilities;
import org.isotensor.spi.Engine;

/** Overrides no kernel: it hands its arrays to the host kernels, which then copy nothing. */
final class JavaEngine implements Engine<HeapTensor> {
  private static final Capabilities CAPABILITIES =
      Capabilities.of(
              EnumSet.of(DType.FLOAT32, DType.FLOAT64, DType.INT32, DType.INT64, DType.BOOL),
              Shape.MAX_RANK)
          .withNarrowDTypes(EnumSet.of(DType.FLOAT16, DType.BFLOAT16, DType.INT8, DType.UINT8));

  private final AtomicLong live = new AtomicLong();
  private final SpareArrays spares = new SpareArrays();

  @Override
  public Capabilities capabilities() {
    return CAPABILITIES;
  }

  @Override
  public HeapTensor allocate(DType dtype, Shape shape) {
    Object spare = spares.take(dtype, Math.toIntExact(shape.size()));
    HeapTensor tensor =
        spare == null ? HeapTensor.allocate(dtype, shape) : new HeapTensor(dtype, shape, spare);
    live.incrementAndGet();
    return tensor;
  }

  @Override
  public void write(HeapTensor handle, long offset, Buffer source) {
    handle.write(Math.toIntExact(offset), source);
  }

  @Override
  public boolean canRewrite(HeapTensor handle) {
    return true;
  }

  @Override
  public void read(HeapTensor handle, long offset, Buffer target) {
    handle.read(Math.toIntExact(offset), target);
  }

  @Override
  public void release(HeapTensor handle) {
    live.decrementAndGet();
    spares.give(handle.dtype(), handle.array());
  }

  @Override
  public void close() {}

  @Override
  public Object heapArray(HeapTensor handle) {
    return handle.array();
  }

  @Override
  public Number elementAt(HeapTensor handle, long... index) {
    return handle.elementAt(index);
  }

  @Override
  public OptionalLong liveAllocations() {
    return OptionalLong.of(live.get());
  }
}

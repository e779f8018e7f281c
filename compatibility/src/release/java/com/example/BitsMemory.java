package com.example;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.EnumSet;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.spi.Capabilities;
import org.isotensor.spi.Engine;

/**
 * The six methods. It declares whatever dtypes the library has, yet its switches know only those of
 * the release: a later library must not hand it another.
 */
class BitsMemory implements Engine<BitsMemory.Bits> {
  /** Floats as their raw bits, and integers as themselves. */
  record Bits(DType dtype, long[] elements) {}

  private final AtomicLong live = new AtomicLong();

  @Override
  public Capabilities capabilities() {
    return Capabilities.of(EnumSet.allOf(DType.class), Shape.MAX_RANK);
  }

  @Override
  public Bits allocate(DType dtype, Shape shape) {
    if (dtype.compareTo(DType.BOOL) > 0) {
      throw new AssertionError("the release has no dtype " + dtype);
    }
    Bits bits = new Bits(dtype, new long[(int) shape.size()]);
    live.incrementAndGet();
    return bits;
  }

  @Override
  public void write(Bits handle, long offset, Buffer source) {
    LongSupplier next =
        switch (handle.dtype()) {
          case FLOAT32 -> () -> Float.floatToRawIntBits(((FloatBuffer) source).get());
          case FLOAT64 -> () -> Double.doubleToRawLongBits(((DoubleBuffer) source).get());
          case INT32 -> ((IntBuffer) source)::get;
          case INT64 -> ((LongBuffer) source)::get;
          case BOOL -> ((ByteBuffer) source)::get;
        };
    for (int i = (int) offset; source.hasRemaining(); i++) {
      handle.elements()[i] = next.getAsLong();
    }
  }

  @Override
  public void read(Bits handle, long offset, Buffer target) {
    LongConsumer put =
        switch (handle.dtype()) {
          case FLOAT32 -> bits -> ((FloatBuffer) target).put(Float.intBitsToFloat((int) bits));
          case FLOAT64 -> bits -> ((DoubleBuffer) target).put(Double.longBitsToDouble(bits));
          case INT32 -> bits -> ((IntBuffer) target).put((int) bits);
          case INT64 -> ((LongBuffer) target)::put;
          case BOOL -> bits -> ((ByteBuffer) target).put((byte) bits);
        };
    for (int i = (int) offset; target.hasRemaining(); i++) {
      put.accept(handle.elements()[i]);
    }
  }

  @Override
  public void release(Bits handle) {
    live.decrementAndGet();
  }

  @Override
  public OptionalLong liveAllocations() {
    return OptionalLong.of(live.get());
  }

  @Override
  public void close() {}
}

package org.isotensor;

import java.lang.reflect.Array;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.isotensor.spi.BackendProvider;
import org.isotensor.spi.Capabilities;
import org.isotensor.spi.Engine;

/** Holds arrays, which it may hide as a native engine would, and counts what is asked of it. */
public class TestEngine implements Engine<Object> {
  public final AtomicLong live = new AtomicLong();
  public final AtomicLong elementsAllocated = new AtomicLong();
  public final AtomicLong elementsRead = new AtomicLong();
  public final AtomicLong longestTransfer = new AtomicLong();
  private final boolean lendsArrays;

  public TestEngine(boolean lendsArrays) {
    this.lendsArrays = lendsArrays;
  }

  /** Opens a backend on an engine with just the six required methods. */
  public static Backend openPlain() {
    return new TestEngine(false).open();
  }

  /** Opens a backend on whichever engine the function makes. */
  public static Backend open(BackendOptions options, Function<BackendOptions, Engine<?>> engine) {
    return Backends.open(
        new BackendProvider() {
          @Override
          public String name() {
            return "test";
          }

          @Override
          public int spiVersion() {
            return SPI_VERSION;
          }

          @Override
          public Engine<?> create(BackendOptions given) {
            return engine.apply(given);
          }
        },
        options);
  }

  public Backend open() {
    return open(BackendOptions.defaults());
  }

  public Backend open(BackendOptions options) {
    return open(options, unused -> this);
  }

  @Override
  public Capabilities capabilities() {
    Set<DType> all = EnumSet.allOf(DType.class);
    return Capabilities.of(all, Shape.MAX_RANK).withNarrowDTypes(all);
  }

  /** Leaves rubbish in the memory, so that a kernel that counts on zeros fails. */
  @Override
  public Object allocate(DType dtype, Shape shape) {
    int size = (int) shape.size();
    Object array =
        switch (dtype) {
          case FLOAT32 -> new float[size];
          case FLOAT64 -> new double[size];
          case INT32 -> new int[size];
          case INT64 -> new long[size];
          case FLOAT16, BFLOAT16 -> new short[size];
          case BOOL, INT8, UINT8 -> new byte[size];
        };
    Array.setByte(array, 0, (byte) 77);
    for (int filled = 1; filled < size; filled += Math.min(filled, size - filled)) {
      System.arraycopy(array, 0, array, filled, Math.min(filled, size - filled));
    }
    live.incrementAndGet();
    elementsAllocated.addAndGet(size);
    return array;
  }

  @Override
  public void write(Object handle, long offset, Buffer source) {
    int count = source.remaining();
    longestTransfer.accumulateAndGet(count, Math::max);
    if (source instanceof FloatBuffer floats) {
      floats.get((float[]) handle, (int) offset, count);
    } else if (source instanceof DoubleBuffer doubles) {
      doubles.get((double[]) handle, (int) offset, count);
    } else if (source instanceof IntBuffer ints) {
      ints.get((int[]) handle, (int) offset, count);
    } else if (source instanceof LongBuffer longs) {
      longs.get((long[]) handle, (int) offset, count);
    } else if (source instanceof ShortBuffer shorts) {
      shorts.get((short[]) handle, (int) offset, count);
    } else {
      ((ByteBuffer) source).get((byte[]) handle, (int) offset, count);
    }
  }

  @Override
  public void read(Object handle, long offset, Buffer target) {
    int count = target.remaining();
    elementsRead.addAndGet(count);
    longestTransfer.accumulateAndGet(count, Math::max);
    if (target instanceof FloatBuffer floats) {
      floats.put((float[]) handle, (int) offset, count);
    } else if (target instanceof DoubleBuffer doubles) {
      doubles.put((double[]) handle, (int) offset, count);
    } else if (target instanceof IntBuffer ints) {
      ints.put((int[]) handle, (int) offset, count);
    } else if (target instanceof LongBuffer longs) {
      longs.put((long[]) handle, (int) offset, count);
    } else if (target instanceof ShortBuffer shorts) {
      shorts.put((short[]) handle, (int) offset, count);
    } else {
      ((ByteBuffer) target).put((byte[]) handle, (int) offset, count);
    }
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

package org.isotensor.backend.nd4j;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.bytedeco.javacpp.Pointer;
import org.isotensor.DType;
import org.isotensor.MemoryLimitException;

/** An uninitialised block from ND4J's allocator, outside any workspace and JavaCPP's cap. */
final class Memory {
  private static final long WINDOW_BYTES = 1L << 30;

  private final Pointer block;
  private final long bytes;
  private final AtomicLong live;

  /** Made on first use. A {@code ByteBuffer} ends at 2 GiB, so a large block needs several. */
  private final AtomicReferenceArray<ByteBuffer> windows;

  Memory(long bytes, AtomicLong live) {
    this.bytes = bytes;
    this.live = live;
    this.windows = new AtomicReferenceArray<>((int) ((bytes - 1) / WINDOW_BYTES + 1));
    this.block = allocate(bytes);
    live.incrementAndGet();
  }

  long address() {
    return block.address();
  }

  void free() {
    Native.OPS.freeHost(block);
    live.decrementAndGet();
  }

  void write(DType dtype, long offset, Buffer source) {
    transfer(dtype, offset, source, true);
  }

  void read(DType dtype, long offset, Buffer target) {
    transfer(dtype, offset, target, false);
  }

  private void transfer(DType dtype, long offset, Buffer buffer, boolean inwards) {
    int width = dtype.byteSize();
    long at = offset * width;
    for (int position = buffer.position(); position < buffer.limit(); ) {
      int start = (int) (at % WINDOW_BYTES) / width;
      int count = Math.min(buffer.limit() - position, (int) (WINDOW_BYTES / width) - start);
      Buffer window = typed(window((int) (at / WINDOW_BYTES)), dtype);
      if (inwards) {
        copy(buffer, position, window, start, count);
      } else {
        copy(window, start, buffer, position, count);
      }
      position += count;
      at += (long) count * width;
    }
  }

  private ByteBuffer window(int index) {
    ByteBuffer window = windows.get(index);
    if (window == null) {
      long start = index * WINDOW_BYTES;
      Pointer part = Native.pointer(address() + start);
      window = part.capacity(Math.min(WINDOW_BYTES, bytes - start)).asByteBuffer();
      windows.set(index, window.order(ByteOrder.nativeOrder()));
    }
    return window;
  }

  static Buffer typed(ByteBuffer bytes, DType dtype) {
    return switch (dtype) {
      case FLOAT32 -> bytes.asFloatBuffer();
      case FLOAT64 -> bytes.asDoubleBuffer();
      case INT32 -> bytes.asIntBuffer();
      case INT64 -> bytes.asLongBuffer();
      case BOOL -> bytes;
    };
  }

  /** Moves no position, so threads can share a window. */
  private static void copy(Buffer source, int from, Buffer target, int to, int count) {
    if (target instanceof FloatBuffer floats) {
      floats.put(to, (FloatBuffer) source, from, count);
    } else if (target instanceof DoubleBuffer doubles) {
      doubles.put(to, (DoubleBuffer) source, from, count);
    } else if (target instanceof IntBuffer ints) {
      ints.put(to, (IntBuffer) source, from, count);
    } else if (target instanceof LongBuffer longs) {
      longs.put(to, (LongBuffer) source, from, count);
    } else {
      ((ByteBuffer) target).put(to, (ByteBuffer) source, from, count);
    }
  }

  private static Pointer allocate(long bytes) {
    try {
      return Native.OPS.mallocHost(bytes, 0);
    } catch (RuntimeException badAlloc) {
      throw new MemoryLimitException(
          "nd4j: the system refused " + bytes + " bytes of native memory", badAlloc);
    }
  }
}

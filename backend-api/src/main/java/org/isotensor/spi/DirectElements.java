package org.isotensor.spi;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.isotensor.DType;

/**
 * Implements {@link Engine#write} and {@link Engine#read} for contiguous native memory of any size,
 * at the speed of a memory copy. Threads may share it. It does not keep the memory alive, so it
 * must not outlive its handle.
 *
 * <p>Buffers are of the dtype, as for {@link Engine}, and their positions stay as they are. A range
 * outside the memory is an {@link IndexOutOfBoundsException}, and nothing is copied.
 */
public final class DirectElements {
  private static final int WINDOW_BITS = 27;
  private static final int WINDOW = 1 << WINDOW_BITS;

  /** Shows a part of the memory, at most 1 GiB, as a direct buffer. */
  @FunctionalInterface
  public interface Mapping {
    /** Returns the bytes of {@code count} elements from the index {@code first} on. */
    ByteBuffer map(long first, int count);
  }

  private final DType dtype;
  private final long size;
  private final Buffer[] windows;

  /** Maps {@code size} elements in the platform's byte order. */
  public DirectElements(DType dtype, long size, Mapping mapping) {
    if (size < 0 || size > Integer.MAX_VALUE) {
      throw new IllegalArgumentException("elements: size is " + size + ", expected 0 to 2^31 - 1");
    }
    this.dtype = dtype;
    this.size = size;
    this.windows = new Buffer[(int) ((size + WINDOW - 1) >> WINDOW_BITS)];
    for (int i = 0; i < windows.length; i++) {
      long first = (long) i << WINDOW_BITS;
      int count = (int) Math.min(WINDOW, size - first);
      ByteBuffer bytes = mapping.map(first, count).slice().order(ByteOrder.nativeOrder());
      if (bytes.capacity() != count * dtype.byteSize()) {
        throw new IllegalArgumentException(
            "elements: the mapping gave %d bytes for %d of %s, expected %d"
                .formatted(bytes.capacity(), count, dtype, count * dtype.byteSize()));
      }
      windows[i] =
          switch (dtype) {
            case FLOAT32 -> bytes.asFloatBuffer();
            case FLOAT64 -> bytes.asDoubleBuffer();
            case INT32 -> bytes.asIntBuffer();
            case INT64 -> bytes.asLongBuffer();
            case FLOAT16, BFLOAT16 -> bytes.asShortBuffer();
            case BOOL, INT8, UINT8 -> bytes;
          };
    }
  }

  /** Copies what remains of {@code source} to the elements from {@code offset} on. */
  public void write(long offset, Buffer source) {
    transfer(offset, source, true);
  }

  /** Fills what remains of {@code target} with the elements from {@code offset} on. */
  public void read(long offset, Buffer target) {
    transfer(offset, target, false);
  }

  /**
   * Returns one element as a {@code Float}, {@code Double}, {@code Integer}, {@code Long} or {@code
   * Byte}. That of a narrow dtype is its bits, as a {@code Short} or a {@code Byte}.
   */
  public Number get(long index) {
    Objects.checkIndex(index, size);
    Buffer window = windows[(int) (index >> WINDOW_BITS)];
    int at = (int) (index & (WINDOW - 1));
    return switch (dtype) {
      case FLOAT32 -> ((FloatBuffer) window).get(at);
      case FLOAT64 -> ((DoubleBuffer) window).get(at);
      case INT32 -> ((IntBuffer) window).get(at);
      case INT64 -> ((LongBuffer) window).get(at);
      case FLOAT16, BFLOAT16 -> ((ShortBuffer) window).get(at);
      case BOOL, INT8, UINT8 -> ((ByteBuffer) window).get(at);
    };
  }

  /**
   * Returns the memory itself as consecutive buffers of the dtype, each with a position of its own.
   */
  public List<Buffer> windows() {
    return Arrays.stream(windows).map(Buffer::duplicate).toList();
  }

  private void transfer(long offset, Buffer other, boolean inward) {
    long index = Objects.checkFromIndexSize(offset, other.remaining(), size);
    int position = other.position();
    while (position < other.limit()) {
      Buffer window = windows[(int) (index >> WINDOW_BITS)];
      int start = (int) (index & (WINDOW - 1));
      int count = Math.min(other.limit() - position, WINDOW - start);
      if (inward) {
        copy(other, position, window, start, count);
      } else {
        copy(window, start, other, position, count);
      }
      index += count;
      position += count;
    }
  }

  private void copy(Buffer from, int start, Buffer to, int at, int count) {
    switch (dtype) {
      case FLOAT32 -> ((FloatBuffer) to).put(at, (FloatBuffer) from, start, count);
      case FLOAT64 -> ((DoubleBuffer) to).put(at, (DoubleBuffer) from, start, count);
      case INT32 -> ((IntBuffer) to).put(at, (IntBuffer) from, start, count);
      case INT64 -> ((LongBuffer) to).put(at, (LongBuffer) from, start, count);
      case FLOAT16, BFLOAT16 -> ((ShortBuffer) to).put(at, (ShortBuffer) from, start, count);
      case BOOL, INT8, UINT8 -> ((ByteBuffer) to).put(at, (ByteBuffer) from, start, count);
    }
  }
}

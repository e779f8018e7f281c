package org.isotensor.tck.internal;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.Locale;
import org.isotensor.DType;

/** The kinds of NIO buffer that callers and engines may be given. */
public enum BufferKind {
  ARRAY,
  ARRAY_SLICE,
  HEAP_BYTES_BIG_ENDIAN,
  DIRECT_LITTLE_ENDIAN,
  DIRECT_BIG_ENDIAN;

  /** How many elements lie before a buffer's position, and after its limit. */
  public static final int MARGIN = 3;

  /** Returns a buffer that holds these elements, all but a margin at each end of them remaining. */
  public Buffer window(Elements content) {
    return of(content).position(MARGIN).limit(content.size() - MARGIN);
  }

  /** Returns a buffer that holds just these elements. */
  public Buffer of(Elements content) {
    Buffer buffer = allocate(content.dtype(), content.size());
    overwrite(buffer, content);
    return buffer;
  }

  /** Returns a buffer of zeros. */
  public Buffer allocate(DType dtype, int size) {
    int bytes = size * dtype.byteSize();
    return switch (this) {
      case ARRAY -> array(dtype, size);
      case ARRAY_SLICE -> array(dtype, size + 2).position(2).slice();
      case HEAP_BYTES_BIG_ENDIAN -> view(dtype, ByteBuffer.allocate(bytes));
      case DIRECT_LITTLE_ENDIAN ->
          view(dtype, ByteBuffer.allocateDirect(bytes).order(ByteOrder.LITTLE_ENDIAN));
      case DIRECT_BIG_ENDIAN -> view(dtype, ByteBuffer.allocateDirect(bytes));
    };
  }

  /** Replaces a buffer's elements from index 0 on, whatever its position and limit. */
  public static void overwrite(Buffer buffer, Elements content) {
    Buffer whole = buffer.duplicate().clear();
    for (int i = 0; i < content.size(); i++) {
      put(whole, i, content.bits(i));
    }
  }

  /** Returns all of a buffer's elements, whatever its position and limit. */
  public static Elements contents(DType dtype, Buffer buffer) {
    Buffer whole = buffer.duplicate().clear();
    return Elements.ofBits(
        dtype,
        whole.capacity(),
        i ->
            switch (dtype) {
              case FLOAT32 -> Float.floatToRawIntBits(((FloatBuffer) whole).get(i));
              case FLOAT64 -> Double.doubleToRawLongBits(((DoubleBuffer) whole).get(i));
              case INT32 -> ((IntBuffer) whole).get(i);
              case INT64 -> ((LongBuffer) whole).get(i);
              case BOOL, INT8, UINT8 -> ((ByteBuffer) whole).get(i);
              case FLOAT16, BFLOAT16 -> ((ShortBuffer) whole).get(i);
            });
  }

  /** Returns a read-only view. */
  public static Buffer readOnly(DType dtype, Buffer buffer) {
    return switch (dtype) {
      case FLOAT32 -> ((FloatBuffer) buffer).asReadOnlyBuffer();
      case FLOAT64 -> ((DoubleBuffer) buffer).asReadOnlyBuffer();
      case INT32 -> ((IntBuffer) buffer).asReadOnlyBuffer();
      case INT64 -> ((LongBuffer) buffer).asReadOnlyBuffer();
      case BOOL, INT8, UINT8 -> ((ByteBuffer) buffer).asReadOnlyBuffer();
      case FLOAT16, BFLOAT16 -> ((ShortBuffer) buffer).asReadOnlyBuffer();
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ') + " buffer";
  }

  private static void put(Buffer buffer, int index, long bits) {
    if (buffer instanceof FloatBuffer floats) {
      floats.put(index, Float.intBitsToFloat((int) bits));
    } else if (buffer instanceof DoubleBuffer doubles) {
      doubles.put(index, Double.longBitsToDouble(bits));
    } else if (buffer instanceof IntBuffer ints) {
      ints.put(index, (int) bits);
    } else if (buffer instanceof LongBuffer longs) {
      longs.put(index, bits);
    } else if (buffer instanceof ShortBuffer shorts) {
      shorts.put(index, (short) bits);
    } else {
      ((ByteBuffer) buffer).put(index, (byte) bits);
    }
  }

  private static Buffer array(DType dtype, int size) {
    return switch (dtype) {
      case FLOAT32 -> FloatBuffer.allocate(size);
      case FLOAT64 -> DoubleBuffer.allocate(size);
      case INT32 -> IntBuffer.allocate(size);
      case INT64 -> LongBuffer.allocate(size);
      case BOOL, INT8, UINT8 -> ByteBuffer.allocate(size);
      case FLOAT16, BFLOAT16 -> ShortBuffer.allocate(size);
    };
  }

  /** Returns bytes as a buffer of the dtype, which shares them. */
  public static Buffer view(DType dtype, ByteBuffer bytes) {
    return switch (dtype) {
      case FLOAT32 -> bytes.asFloatBuffer();
      case FLOAT64 -> bytes.asDoubleBuffer();
      case INT32 -> bytes.asIntBuffer();
      case INT64 -> bytes.asLongBuffer();
      case BOOL, INT8, UINT8 -> bytes.slice();
      case FLOAT16, BFLOAT16 -> bytes.asShortBuffer();
    };
  }
}

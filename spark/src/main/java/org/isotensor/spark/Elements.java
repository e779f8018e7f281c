package org.isotensor.spark;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.IntConsumer;
import org.isotensor.DType;

/**
 * Elements as little-endian bytes. Java's serialization copies those in blocks, whereas it writes
 * any other array one element at a time.
 */
final class Elements {
  private Elements() {}

  /** Returns the kind of buffer through which a tensor of this dtype is read and written. */
  static Buffer view(byte[] elements, DType dtype) {
    ByteBuffer bytes = wrap(elements);
    return switch (dtype) {
      case FLOAT32 -> bytes.asFloatBuffer();
      case FLOAT64 -> bytes.asDoubleBuffer();
      case INT32 -> bytes.asIntBuffer();
      case INT64 -> bytes.asLongBuffer();
      case FLOAT16, BFLOAT16 -> bytes.asShortBuffer();
      case BOOL, INT8, UINT8 -> bytes;
    };
  }

  /** Adds {@code right} to {@code left} in place, and returns that. */
  static byte[] add(byte[] left, byte[] right, DType dtype) {
    ByteBuffer a = wrap(left);
    ByteBuffer b = wrap(right);
    IntConsumer addAt =
        switch (dtype) {
          case FLOAT32 -> i -> a.putFloat(i, a.getFloat(i) + b.getFloat(i));
          case FLOAT64 -> i -> a.putDouble(i, a.getDouble(i) + b.getDouble(i));
          case INT32 -> i -> a.putInt(i, a.getInt(i) + b.getInt(i));
          case INT64 -> i -> a.putLong(i, a.getLong(i) + b.getLong(i));
          case INT8, UINT8 -> i -> a.put(i, (byte) (a.get(i) + b.get(i)));
          case BOOL, FLOAT16, BFLOAT16 -> throw new AssertionError("no sum is " + dtype);
        };
    for (int i = 0; i < left.length; i += dtype.byteSize()) {
      addAt.accept(i);
    }
    return left;
  }

  private static ByteBuffer wrap(byte[] elements) {
    return ByteBuffer.wrap(elements).order(ByteOrder.LITTLE_ENDIAN);
  }
}

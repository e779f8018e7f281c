package org.isotensor.internal.host.elements;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import org.isotensor.DType;

/** The operations that NIO's typed buffers have in common but do not declare in {@link Buffer}. */
public final class Buffers {
  private Buffers() {}

  /** Returns a heap buffer of {@code count} zeros. */
  public static Buffer allocate(DType dtype, int count) {
    return wrap(PrimitiveArrays.allocate(dtype, count));
  }

  /** Wraps an array of any dtype's elements. */
  public static Buffer wrap(Object primitiveArray) {
    if (primitiveArray instanceof float[] floats) {
      return FloatBuffer.wrap(floats);
    } else if (primitiveArray instanceof double[] doubles) {
      return DoubleBuffer.wrap(doubles);
    } else if (primitiveArray instanceof int[] ints) {
      return IntBuffer.wrap(ints);
    } else if (primitiveArray instanceof long[] longs) {
      return LongBuffer.wrap(longs);
    } else if (primitiveArray instanceof short[] shorts) {
      return ShortBuffer.wrap(shorts);
    }
    return ByteBuffer.wrap((byte[]) primitiveArray);
  }

  /** Wraps {@code count} elements of an array, from the index {@code at} on. */
  public static Buffer wrap(Object primitiveArray, int at, int count) {
    return wrap(primitiveArray).limit(at + count).position(at);
  }

  /** Copies the remaining elements of {@code from} to the position of {@code to}; moves neither. */
  public static void copy(Buffer from, Buffer to) {
    copy(from, from.position(), to, to.position(), from.remaining());
  }

  public static void copy(Buffer from, int fromIndex, Buffer to, int toIndex, int count) {
    if (to instanceof FloatBuffer floats) {
      floats.put(toIndex, (FloatBuffer) from, fromIndex, count);
    } else if (to instanceof DoubleBuffer doubles) {
      doubles.put(toIndex, (DoubleBuffer) from, fromIndex, count);
    } else if (to instanceof IntBuffer ints) {
      ints.put(toIndex, (IntBuffer) from, fromIndex, count);
    } else if (to instanceof LongBuffer longs) {
      longs.put(toIndex, (LongBuffer) from, fromIndex, count);
    } else if (to instanceof ShortBuffer shorts) {
      shorts.put(toIndex, (ShortBuffer) from, fromIndex, count);
    } else {
      ((ByteBuffer) to).put(toIndex, (ByteBuffer) from, fromIndex, count);
    }
  }
}

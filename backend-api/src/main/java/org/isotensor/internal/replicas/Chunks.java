package org.isotensor.internal.replicas;

import java.nio.Buffer;
import java.nio.ShortBuffer;
import java.util.Arrays;
import java.util.Iterator;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.host.elements.Buffers;

/**
 * Pieces of a tensor as primitive arrays, for sending elsewhere: {@code float[]}, {@code double[]},
 * {@code int[]} and {@code long[]}, or the bits of a narrower dtype in {@code short[]} or {@code
 * byte[]}.
 */
public final class Chunks {
  private Chunks() {}

  /** Returns so many elements from a row-major index on. */
  public static Object read(Tensor tensor, long offset, int length) {
    boolean floats = tensor.dtype().isFloat();
    Object chunk =
        switch (tensor.dtype().byteSize()) {
          case Byte.BYTES -> new byte[length];
          case Short.BYTES -> new short[length];
          case Integer.BYTES -> floats ? new float[length] : new int[length];
          default -> floats ? new double[length] : new long[length];
        };
    tensor.read(offset, wrap(chunk));
    return chunk;
  }

  /** Returns a tensor of chunks, which it asks for one at a time. */
  public static Tensor join(Backend backend, DType dtype, Shape shape, Iterator<?> chunks) {
    return backend.tensorFrom(
        shape, dtype, sink -> chunks.forEachRemaining(chunk -> sink.put(wrap(chunk))));
  }

  /**
   * Returns the sum of two siblings' chunks of a term, in a new array, with the reference's bits.
   */
  public static Object add(Object left, Object right) {
    if (left instanceof float[] a && right instanceof float[] b) {
      float[] sum = new float[a.length];
      for (int i = 0; i < sum.length; i++) {
        sum[i] = a[i] + b[i];
      }
      return sum;
    }
    if (left instanceof byte[] a && right instanceof byte[] b) {
      byte[] sum = new byte[a.length];
      for (int i = 0; i < sum.length; i++) {
        sum[i] = (byte) (a[i] + b[i]);
      }
      return sum;
    }
    if (left instanceof double[] a && right instanceof double[] b) {
      double[] sum = new double[a.length];
      Arrays.setAll(sum, i -> a[i] + b[i]);
      return sum;
    }
    if (left instanceof int[] a && right instanceof int[] b) {
      int[] sum = new int[a.length];
      Arrays.setAll(sum, i -> a[i] + b[i]);
      return sum;
    }
    long[] a = (long[]) left;
    long[] b = (long[]) right;
    long[] sum = new long[a.length];
    Arrays.setAll(sum, i -> a[i] + b[i]);
    return sum;
  }

  private static Buffer wrap(Object chunk) {
    return chunk instanceof short[] bits ? ShortBuffer.wrap(bits) : Buffers.wrap(chunk);
  }
}

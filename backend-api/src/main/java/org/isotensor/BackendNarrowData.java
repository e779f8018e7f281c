package org.isotensor;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.ShortBuffer;
import java.util.Objects;

/**
 * How a {@link Backend} takes data whose Java type does not tell its dtype. That is so for the
 * narrow dtypes: {@code FLOAT16}, {@code BFLOAT16}, {@code INT8} and {@code UINT8}.
 */
public sealed interface BackendNarrowData permits Backend {
  /** Returns a {@code FLOAT16} or {@code BFLOAT16} tensor that has these row-major bits. */
  default Tensor tensorAs(short[] data, Shape shape, DType dtype) {
    return tensorAs(ShortBuffer.wrap(present(data)), shape, dtype);
  }

  /**
   * Returns an {@code INT8}, {@code UINT8} or {@code BOOL} tensor that has these row-major bits. So
   * the byte -1 is 255 in {@code UINT8}.
   */
  default Tensor tensorAs(byte[] data, Shape shape, DType dtype) {
    return tensorAs(ByteBuffer.wrap(present(data)), shape, dtype);
  }

  /**
   * Returns a {@code FLOAT16}, {@code BFLOAT16} or {@code FLOAT32} tensor of these row-major
   * values, rounded to nearest even.
   */
  default Tensor tensorAs(float[] data, Shape shape, DType dtype) {
    return tensorAs(FloatBuffer.wrap(present(data)), shape, dtype);
  }

  /**
   * Returns an {@code INT8}, {@code UINT8} or {@code INT32} tensor of these row-major values, which
   * the dtype must hold.
   */
  default Tensor tensorAs(int[] data, Shape shape, DType dtype) {
    return tensorAs(IntBuffer.wrap(present(data)), shape, dtype);
  }

  /**
   * As {@link Backend#tensor(Buffer, Shape)}, with the dtype named. A narrow dtype takes each kind
   * of buffer on the terms of the method for that kind of array.
   */
  default Tensor tensorAs(Buffer data, Shape shape, DType dtype) {
    return tensorAs(data, shape, dtype, Layout.ROW_MAJOR);
  }

  /** As {@link #tensorAs(Buffer, Shape, DType)}, for data in the given layout. */
  Tensor tensorAs(Buffer data, Shape shape, DType dtype, Layout layout);

  private static <T> T present(T data) {
    return Objects.requireNonNull(data, "tensorAs: data is null");
  }
}

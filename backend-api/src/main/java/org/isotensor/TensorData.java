package org.isotensor;

import java.nio.Buffer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The methods of a {@link Tensor} that hand out its elements. */
public sealed interface TensorData permits Tensor {
  /**
   * Returns the elements in row-major order. Needs {@code FLOAT32}, {@code BOOL} or a narrow dtype,
   * so that nothing is lost.
   */
  default float[] toFloatArray() {
    return toFloatArray(Layout.ROW_MAJOR);
  }

  /** As {@link #toFloatArray()}, in the given layout. */
  float[] toFloatArray(Layout layout);

  /** Returns the only element, on the terms of {@link #toFloatArray()}. */
  float toFloat();

  /**
   * Returns the elements in row-major order. Needs any dtype but {@code INT64}, so that nothing is
   * lost.
   */
  default double[] toDoubleArray() {
    return toDoubleArray(Layout.ROW_MAJOR);
  }

  /** As {@link #toDoubleArray()}, in the given layout. */
  double[] toDoubleArray(Layout layout);

  /** Returns the only element, on the terms of {@link #toDoubleArray()}. */
  double toDouble();

  /**
   * Returns the elements in row-major order. Needs {@code INT32}, {@code INT8}, {@code UINT8} or
   * {@code BOOL}, so that nothing is lost.
   */
  default int[] toIntArray() {
    return toIntArray(Layout.ROW_MAJOR);
  }

  /** As {@link #toIntArray()}, in the given layout. */
  int[] toIntArray(Layout layout);

  /** Returns the only element, on the terms of {@link #toIntArray()}. */
  int toInt();

  /**
   * Returns the elements in row-major order. Needs an integer dtype or {@code BOOL}, so that
   * nothing is lost.
   */
  default long[] toLongArray() {
    return toLongArray(Layout.ROW_MAJOR);
  }

  /** As {@link #toLongArray()}, in the given layout. */
  long[] toLongArray(Layout layout);

  /** Returns the only element, on the terms of {@link #toLongArray()}. */
  long toLong();

  /** Returns the elements in row-major order. Needs {@code BOOL}, so that nothing is lost. */
  default boolean[] toBooleanArray() {
    return toBooleanArray(Layout.ROW_MAJOR);
  }

  /** As {@link #toBooleanArray()}, in the given layout. */
  boolean[] toBooleanArray(Layout layout);

  /** Returns the only element, on the terms of {@link #toBooleanArray()}. */
  boolean toBoolean();

  /**
   * Returns the bits of the elements in row-major order. Needs {@code FLOAT16} or {@code BFLOAT16}.
   */
  default short[] toShortArray() {
    return toShortArray(Layout.ROW_MAJOR);
  }

  /** As {@link #toShortArray()}, in the given layout. */
  short[] toShortArray(Layout layout);

  /**
   * Returns the bits of the elements in row-major order. Needs {@code INT8}, {@code UINT8} or
   * {@code BOOL}. The {@code UINT8} 255 is the byte -1.
   */
  default byte[] toByteArray() {
    return toByteArray(Layout.ROW_MAJOR);
  }

  /** As {@link #toByteArray()}, in the given layout. */
  byte[] toByteArray(Layout layout);

  /**
   * Copies all elements, in row-major order, to a buffer of this dtype that has room for them, and
   * advances its position. A {@code ShortBuffer} gets the bits of a 16-bit float, and a {@code
   * ByteBuffer} those of an 8-bit integer or a {@code BOOL}.
   */
  default void read(Buffer target) {
    read(target, Layout.ROW_MAJOR);
  }

  /** As {@link #read(Buffer)}, in the given layout. */
  void read(Buffer target, Layout layout);

  /**
   * Fills a buffer of this dtype up to its limit with the elements from the row-major index {@code
   * offset} on, and advances its position.
   */
  void read(long offset, Buffer target);

  /**
   * Returns the SHA-256, as 64 lower-case hex digits, of the elements in row-major order, each as 8
   * little-endian bytes: a float as a float64, with every NaN as {@code 0x7ff8000000000000}, and an
   * integer or bool as an int64. So 0 and -0 differ, and the shape and the width of the dtype do
   * not count. It reads in chunks, so the tensor may be larger than the heap.
   */
  String digest();

  /** Returns a copy on a backend, which may be this one. No gradient passes through it. */
  Tensor copyTo(Backend backend);

  /**
   * Lends the engine's handle, in this tensor's shape, for the length of a callback, which must not
   * change, free or keep it. For adapters and test kits; each adapter has a typed form of this.
   *
   * @throws IllegalArgumentException if the handle is not of this type, or the tensor is empty and
   *     so has none
   */
  <H, R extends @Nullable Object> R withHandle(
      Class<H> handleType, Function<? super H, ? extends R> callback);
}

package org.isotensor.tck.internal;

import java.nio.ByteBuffer;
import java.nio.ShortBuffer;
import java.util.Arrays;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Layout;
import org.isotensor.Shape;
import org.isotensor.Tensor;

/**
 * Flat values of any dtype, held as their bits so that nothing is lost on the way: a float's raw
 * bits (unsigned, if there are fewer than 64), an integer's value, or 0 and 1.
 */
public final class Elements {
  private final DType dtype;
  private final long[] bits;

  private Elements(DType dtype, long[] bits) {
    this.dtype = dtype;
    this.bits = bits;
  }

  /** Returns the elements with these bits; bits that the dtype lacks are dropped. */
  public static Elements ofBits(DType dtype, int size, IntToLongFunction source) {
    long[] bits = new long[size];
    for (int i = 0; i < size; i++) {
      long wide = source.applyAsLong(i);
      bits[i] =
          switch (dtype) {
            case FLOAT32 -> wide & 0xffffffffL;
            case INT32 -> (int) wide;
            case BOOL -> wide & 1;
            case FLOAT64, INT64 -> wide;
            case FLOAT16, BFLOAT16 -> wide & 0xffff;
            case INT8 -> (byte) wide;
            case UINT8 -> wide & 0xff;
          };
    }
    return new Elements(dtype, bits);
  }

  /** Returns these numbers, converted as Java's casts do. */
  public static Elements of(DType dtype, double... values) {
    return ofBits(dtype, values.length, i -> bitsOf(dtype, values[i]));
  }

  /** Reads a tensor in row-major order. */
  public static Elements of(Tensor tensor) {
    return of(tensor, Layout.ROW_MAJOR);
  }

  /** Reads a tensor in a layout. */
  public static Elements of(Tensor tensor, Layout layout) {
    Object array = arrayOf(tensor, layout);
    if (array instanceof short[] shorts) {
      return ofBits(tensor.dtype(), shorts.length, i -> shorts[i]);
    } else if (array instanceof byte[] bytes) {
      return ofBits(tensor.dtype(), bytes.length, i -> bytes[i]);
    }
    return ofArray(array);
  }

  /** Reads a tensor through the array method of its own dtype. */
  public static Object arrayOf(Tensor tensor, Layout layout) {
    return switch (tensor.dtype()) {
      case FLOAT32 -> tensor.toFloatArray(layout);
      case FLOAT64 -> tensor.toDoubleArray(layout);
      case INT32 -> tensor.toIntArray(layout);
      case INT64 -> tensor.toLongArray(layout);
      case BOOL -> tensor.toBooleanArray(layout);
      case FLOAT16, BFLOAT16 -> tensor.toShortArray(layout);
      case INT8, UINT8 -> tensor.toByteArray(layout);
    };
  }

  /**
   * Copies a {@code float[]}, {@code double[]}, {@code int[]}, {@code long[]} or {@code boolean[]}.
   */
  public static Elements ofArray(Object array) {
    if (array instanceof float[] floats) {
      return ofBits(DType.FLOAT32, floats.length, i -> Float.floatToRawIntBits(floats[i]));
    } else if (array instanceof double[] doubles) {
      return ofBits(DType.FLOAT64, doubles.length, i -> Double.doubleToRawLongBits(doubles[i]));
    } else if (array instanceof int[] ints) {
      return ofBits(DType.INT32, ints.length, i -> ints[i]);
    } else if (array instanceof long[] longs) {
      return new Elements(DType.INT64, longs.clone());
    }
    boolean[] flags = (boolean[]) array;
    return ofBits(DType.BOOL, flags.length, i -> flags[i] ? 1 : 0);
  }

  /** Returns the bits of a number, converted as Java's casts do. */
  public static long bitsOf(DType dtype, double value) {
    return switch (dtype) {
      case FLOAT32 -> Integer.toUnsignedLong(Float.floatToRawIntBits((float) value));
      case FLOAT64 -> Double.doubleToRawLongBits(value);
      case INT32 -> (int) value;
      case INT64 -> (long) value;
      case BOOL -> value != 0 ? 1 : 0;
      case FLOAT16, BFLOAT16 -> NarrowFloat.of(dtype).bits(value);
      case INT8 -> Math.max(-128, Math.min(127, (int) value));
      case UINT8 -> Math.max(0, Math.min(255, (int) value));
    };
  }

  public DType dtype() {
    return dtype;
  }

  public int size() {
    return bits.length;
  }

  public long bits(int i) {
    return bits[i];
  }

  /** Returns an element's value, which is rounded for a large int64. */
  public double value(int i) {
    return switch (dtype) {
      case FLOAT32 -> Float.intBitsToFloat((int) bits[i]);
      case FLOAT64 -> Double.longBitsToDouble(bits[i]);
      case INT32, INT64, INT8, UINT8, BOOL -> (double) bits[i];
      case FLOAT16, BFLOAT16 -> NarrowFloat.of(dtype).value((int) bits[i]);
    };
  }

  /** Returns every {@link #value}. */
  public double[] toDoubles() {
    double[] values = new double[bits.length];
    Arrays.setAll(values, this::value);
    return values;
  }

  /** Returns {@code size} elements, of which number {@code i} is this one's {@code source(i)}. */
  public Elements select(int size, IntUnaryOperator source) {
    return ofBits(dtype, size, i -> bits[source.applyAsInt(i)]);
  }

  /** Returns the elements from one index up to another. */
  public Elements range(int from, int to) {
    return select(to - from, i -> from + i);
  }

  /** Returns a new primitive array of this dtype, which for a narrow one holds the bits. */
  public Object toArray() {
    return switch (dtype) {
      case FLOAT32 -> {
        float[] floats = new float[bits.length];
        for (int i = 0; i < bits.length; i++) {
          floats[i] = Float.intBitsToFloat((int) bits[i]);
        }
        yield floats;
      }
      case FLOAT64 -> toDoubles();
      case INT32 -> Arrays.stream(bits).mapToInt(value -> (int) value).toArray();
      case INT64 -> bits.clone();
      case BOOL -> {
        boolean[] flags = new boolean[bits.length];
        for (int i = 0; i < bits.length; i++) {
          flags[i] = bits[i] != 0;
        }
        yield flags;
      }
      case FLOAT16, BFLOAT16, INT8, UINT8 -> BufferKind.ARRAY.of(this).array();
    };
  }

  /** Makes a tensor of these elements in row-major order. */
  public Tensor upload(Backend backend, Shape shape) {
    return upload(backend, shape, Layout.ROW_MAJOR);
  }

  /** Makes a tensor of these elements in a layout. */
  public Tensor upload(Backend backend, Shape shape, Layout layout) {
    return upload(backend, dtype, toArray(), shape, layout);
  }

  /** Makes a tensor of an array from {@link #toArray}. */
  public static Tensor upload(
      Backend backend, DType dtype, Object array, Shape shape, Layout layout) {
    if (array instanceof float[] floats) {
      return backend.tensor(floats, shape, layout);
    } else if (array instanceof double[] doubles) {
      return backend.tensor(doubles, shape, layout);
    } else if (array instanceof int[] ints) {
      return backend.tensor(ints, shape, layout);
    } else if (array instanceof long[] longs) {
      return backend.tensor(longs, shape, layout);
    } else if (array instanceof short[] shorts) {
      return backend.tensorAs(ShortBuffer.wrap(shorts), shape, dtype, layout);
    } else if (array instanceof byte[] bytes) {
      return backend.tensorAs(ByteBuffer.wrap(bytes), shape, dtype, layout);
    }
    return backend.tensor((boolean[]) array, shape, layout);
  }

  /** Returns an element as a failure shows it: a float with its bits, since NaNs look alike. */
  public String describe(int i) {
    return switch (dtype) {
      case FLOAT32 -> "%s (0x%08x)".formatted((float) value(i), bits[i]);
      case FLOAT64 -> "%s (0x%016x)".formatted(value(i), bits[i]);
      case INT32, INT64, INT8, UINT8 -> Long.toString(bits[i]);
      case BOOL -> Boolean.toString(bits[i] != 0);
      case FLOAT16, BFLOAT16 -> "%s (0x%04x)".formatted((float) value(i), bits[i]);
    };
  }
}

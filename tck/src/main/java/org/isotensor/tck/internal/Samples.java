package org.isotensor.tck.internal;

import java.util.Arrays;
import java.util.List;
import org.isotensor.DType;
import org.isotensor.Shape;

/** The inputs that many checks share. */
public final class Samples {
  public static final List<DType> ALL_DTYPES = List.of(DType.values());
  public static final List<DType> ALL_FLOATS = ALL_DTYPES.stream().filter(DType::isFloat).toList();
  public static final List<DType> FLOATS = List.of(DType.FLOAT32, DType.FLOAT64);
  public static final List<DType> INTEGERS = List.of(DType.INT32, DType.INT64);
  public static final List<DType> NARROW_FLOATS = List.of(DType.FLOAT16, DType.BFLOAT16);
  public static final List<DType> NARROW_INTEGERS = List.of(DType.INT8, DType.UINT8);

  /** The dtypes that an engine only stores. */
  public static final List<DType> NARROW = ALL_DTYPES.stream().filter(Samples::isNarrow).toList();

  /** The dtypes that reach an engine's kernels. */
  public static final List<DType> WIDE =
      ALL_DTYPES.stream().filter(dtype -> !isNarrow(dtype)).toList();

  /** A small shape whose axes cannot be confused. */
  public static final Shape MATRIX = Shape.of(2, 3);

  /** Odd, and larger than the pieces in which elements are copied or shared out among threads. */
  public static final Shape LARGE = Shape.of(601, 503);

  private static final long[] ASYMMETRIC = {2, 3, 4, 5, 1, 2, 3, 3};

  /** Primes below the number of finite, positive float16 values, and below that of bytes. */
  private static final int PERIOD_OF_SHORTS = 31_741;

  private static final int PERIOD_OF_BYTES = 251;

  private Samples() {}

  public static boolean isNarrow(DType dtype) {
    return NARROW_FLOATS.contains(dtype) || NARROW_INTEGERS.contains(dtype);
  }

  /** Returns the dtype that operations compute in. */
  public static DType widened(DType dtype) {
    if (!isNarrow(dtype)) {
      return dtype;
    }
    return dtype.isFloat() ? DType.FLOAT32 : DType.INT32;
  }

  /** Returns a shape that, from rank 2, differs from its own reverse. */
  public static Shape asymmetric(int rank) {
    return Shape.of(Arrays.copyOf(ASYMMETRIC, rank));
  }

  /** Returns 1, 2, 3 and so on, so that a misplaced element tells where it came from. */
  public static Elements counting(DType dtype, Shape shape) {
    return counting(dtype, (int) shape.size(), 1);
  }

  /**
   * Counts from {@code first}. A narrow dtype, which would soon run out of numbers, counts in its
   * bits and starts again. {@code BOOL} gives a pattern without a short period.
   */
  public static Elements counting(DType dtype, int size, int first) {
    return Elements.ofBits(
        dtype,
        size,
        i ->
            switch (dtype) {
              case BOOL -> Integer.bitCount(first + i);
              case FLOAT16, BFLOAT16 -> Math.floorMod(first + i, PERIOD_OF_SHORTS);
              case INT8, UINT8 -> Math.floorMod(first + i, PERIOD_OF_BYTES);
              case FLOAT32, FLOAT64, INT32, INT64 -> Elements.bitsOf(dtype, first + i);
            });
  }

  /** Returns every bit pattern of a narrow dtype. */
  public static Elements everyValue(DType narrow) {
    return Elements.ofBits(narrow, 1 << (narrow.byteSize() * Byte.SIZE), i -> i);
  }

  /** Returns the values that a careless copy changes. */
  public static Elements special(DType dtype) {
    long[] bits =
        switch (dtype) {
          // Zeros, subnormals, the largest, infinities, then quiet and signalling NaNs with
          // payloads.
          case FLOAT32 ->
              new long[] {
                0,
                0x80000000L,
                1,
                0x807fffffL,
                0x3f800001L,
                0x7f7fffffL,
                0x7f800000L,
                0xff800000L,
                0x7fc00000L,
                0xffc12345L,
                0x7f800001L
              };
          case FLOAT64 ->
              new long[] {
                0,
                Long.MIN_VALUE,
                1,
                0x800fffffffffffffL,
                0x3ff0000000000001L,
                0x7fefffffffffffffL,
                0x7ff0000000000000L,
                0xfff0000000000000L,
                0x7ff8000000000000L,
                0xfff8000123456789L,
                0x7ff0000000000001L
              };
          case INT32 -> new long[] {0, -1, (1 << 24) + 1, Integer.MAX_VALUE, Integer.MIN_VALUE};
          case INT64 ->
              new long[] {
                0,
                -1,
                (1L << 32) + 1,
                (1L << 53) + 1,
                Long.MAX_VALUE - 1,
                Long.MAX_VALUE,
                Long.MIN_VALUE
              };
          case BOOL -> new long[] {1, 0, 0, 1, 1};
          case FLOAT16 ->
              new long[] {
                0, 0x8000, 1, 0x83ff, 0x3c01, 0x7bff, 0x7c00, 0xfc00, 0x7e00, 0xfe45, 0x7c01
              };
          case BFLOAT16 ->
              new long[] {
                0, 0x8000, 1, 0x807f, 0x3f81, 0x7f7f, 0x7f80, 0xff80, 0x7fc0, 0xffc5, 0x7f81
              };
          case INT8, UINT8 -> new long[] {0, 0xff, 2, 0x7f, 0x80};
        };
    return Elements.ofBits(dtype, bits.length, i -> bits[i]);
  }
}

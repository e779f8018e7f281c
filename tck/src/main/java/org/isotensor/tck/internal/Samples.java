package org.isotensor.tck.internal;

import java.util.Arrays;
import java.util.List;
import org.isotensor.DType;
import org.isotensor.Shape;

/** The inputs that many checks share. */
public final class Samples {
  public static final List<DType> ALL_DTYPES =
      List.copyOf(java.util.EnumSet.range(DType.FLOAT32, DType.BOOL));
  public static final List<DType> FLOATS = List.of(DType.FLOAT32, DType.FLOAT64);
  public static final List<DType> INTEGERS = List.of(DType.INT32, DType.INT64);

  /** A small shape whose axes cannot be confused. */
  public static final Shape MATRIX = Shape.of(2, 3);

  /** Odd, and larger than the pieces in which elements are copied or shared out among threads. */
  public static final Shape LARGE = Shape.of(601, 503);

  private static final long[] ASYMMETRIC = {2, 3, 4, 5, 1, 2, 3, 3};

  private Samples() {}

  /** Returns a shape that, from rank 2, differs from its own reverse. */
  public static Shape asymmetric(int rank) {
    return Shape.of(Arrays.copyOf(ASYMMETRIC, rank));
  }

  /** Returns 1, 2, 3 and so on, so that a misplaced element tells where it came from. */
  public static Elements counting(DType dtype, Shape shape) {
    return counting(dtype, (int) shape.size(), 1);
  }

  /** Counts from {@code first}; for {@code BOOL}, gives a pattern without a short period. */
  public static Elements counting(DType dtype, int size, int first) {
    return Elements.ofBits(
        dtype,
        size,
        i -> dtype == DType.BOOL ? Integer.bitCount(first + i) : Elements.bitsOf(dtype, first + i));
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
          default -> throw new IllegalArgumentException("a narrow dtype is not taken here");
        };
    return Elements.ofBits(dtype, bits.length, i -> bits[i]);
  }
}

package org.isotensor.internal.host.elementwise;

import java.util.List;
import org.isotensor.DType;
import org.isotensor.internal.host.elementwise.Elementwise.Binary;
import org.isotensor.internal.host.elementwise.Elementwise.Loop;
import org.isotensor.internal.shape.ElementType;
import org.isotensor.spi.Comparison;

/** Makes and applies masks. Masks are often random, so the loops avoid branches. */
public final class Predicates {
  // The outcomes of comparing two values, as bits of a set. Two values with a NaN are unordered.
  private static final int UNORDERED = 1;
  private static final int LESS = 1 << 1;
  private static final int GREATER = 1 << 2;
  private static final int EQUAL = 1 << 3;

  private Predicates() {}

  public static Routine compare(Comparison op, DType dtype) {
    int accepted =
        switch (op) {
          case EQ -> EQUAL;
          case NE -> LESS | GREATER | UNORDERED;
          case LT -> LESS;
          case LE -> LESS | EQUAL;
          case GT -> GREATER;
          case GE -> GREATER | EQUAL;
        };
    Routine routine =
        switch (workingDType(dtype)) {
          case FLOAT32 -> Routine.binary(Elementwise.CHEAP, DType.FLOAT32, compareFloats(accepted));
          case FLOAT64 -> Routine.binary(Elementwise.CHEAP, dtype, compareDoubles(accepted));
          default -> Routine.binary(Elementwise.CHEAP, DType.INT64, compareLongs(accepted));
        };
    return routine.giving(DType.BOOL);
  }

  /** Takes a mask, and two operands to choose from. */
  public static Routine where(DType chosen) {
    DType dtype = workingDType(chosen);
    Loop loop =
        switch (dtype) {
          case FLOAT32 ->
              (in, out, from, to) ->
                  select((byte[]) in[0], (float[]) in[1], (float[]) in[2], (float[]) out, from, to);
          case FLOAT64 ->
              (in, out, from, to) ->
                  select(
                      (byte[]) in[0], (double[]) in[1], (double[]) in[2], (double[]) out, from, to);
          default ->
              (in, out, from, to) ->
                  select((byte[]) in[0], (long[]) in[1], (long[]) in[2], (long[]) out, from, to);
        };
    return new Routine(Elementwise.CHEAP, loop, List.of(DType.BOOL, dtype, dtype), dtype);
  }

  /** A 16-bit float comes back from float32 with every bit. */
  private static DType workingDType(DType dtype) {
    return dtype.isFloat() ? ElementType.computedIn(dtype) : DType.INT64;
  }

  private static Binary<float[], byte[]> compareFloats(int accepted) {
    return (a, b, out, from, to) -> {
      for (int i = from; i < to; i++) {
        out[i] = test(accepted, a[i] <= b[i], a[i] >= b[i]);
      }
    };
  }

  private static Binary<double[], byte[]> compareDoubles(int accepted) {
    return (a, b, out, from, to) -> {
      for (int i = from; i < to; i++) {
        out[i] = test(accepted, a[i] <= b[i], a[i] >= b[i]);
      }
    };
  }

  private static Binary<long[], byte[]> compareLongs(int accepted) {
    return (a, b, out, from, to) -> {
      for (int i = from; i < to; i++) {
        out[i] = test(accepted, a[i] <= b[i], a[i] >= b[i]);
      }
    };
  }

  private static byte test(int accepted, boolean atMost, boolean atLeast) {
    int outcome = (atMost ? 1 : 0) + (atLeast ? 2 : 0);
    return (byte) ((accepted >> outcome) & 1);
  }

  private static void select(byte[] mask, float[] a, float[] b, float[] out, int from, int to) {
    for (int i = from; i < to; i++) {
      int other = Float.floatToRawIntBits(b[i]);
      out[i] = Float.intBitsToFloat(other ^ ((Float.floatToRawIntBits(a[i]) ^ other) & -mask[i]));
    }
  }

  private static void select(byte[] mask, double[] a, double[] b, double[] out, int from, int to) {
    for (int i = from; i < to; i++) {
      long other = Double.doubleToRawLongBits(b[i]);
      out[i] =
          Double.longBitsToDouble(other ^ ((Double.doubleToRawLongBits(a[i]) ^ other) & -mask[i]));
    }
  }

  private static void select(byte[] mask, long[] a, long[] b, long[] out, int from, int to) {
    for (int i = from; i < to; i++) {
      out[i] = b[i] ^ ((a[i] ^ b[i]) & -mask[i]);
    }
  }
}

package org.isotensor.internal.host.elementwise;

import org.isotensor.DType;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elementwise.Elementwise.Binary;
import org.isotensor.internal.host.elementwise.Elementwise.Loop;
import org.isotensor.internal.parallel.Workers;
import org.isotensor.spi.Comparison;

/** Makes and applies masks. Masks are often random, so the loops avoid branches. */
public final class Predicates {
  // The outcomes of comparing two values, as bits of a set. Two values with a NaN are unordered.
  private static final int UNORDERED = 1;
  private static final int LESS = 1 << 1;
  private static final int GREATER = 1 << 2;
  private static final int EQUAL = 1 << 3;

  private Predicates() {}

  public static void compare(
      Workers workers, Comparison op, Elements a, Elements b, Elements result) {
    int accepted =
        switch (op) {
          case EQ -> EQUAL;
          case NE -> LESS | GREATER | UNORDERED;
          case LT -> LESS;
          case LE -> LESS | EQUAL;
          case GT -> GREATER;
          case GE -> GREATER | EQUAL;
        };
    if (a.dtype() == DType.FLOAT32) {
      Elementwise.map(workers, Elementwise.CHEAP, compareFloats(accepted), a, b, result);
    } else {
      Binary<?, ?> wide = a.dtype().isFloat() ? compareDoubles(accepted) : compareLongs(accepted);
      Elementwise.map(workers, Elementwise.CHEAP, wide, a.widened(), b.widened(), result);
    }
  }

  public static void where(
      Workers workers, Elements mask, Elements a, Elements b, Elements result) {
    DType dtype = a.dtype().isFloat() ? a.dtype() : DType.INT64;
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
    Elementwise.run(
        workers, Elementwise.CHEAP, loop, result.as(dtype), mask, a.as(dtype), b.as(dtype));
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

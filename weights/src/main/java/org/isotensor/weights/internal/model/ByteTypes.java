package org.isotensor.weights.internal.model;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * Tables for the types of at most eight bits: for each byte, the bits of the float32 or int32 that
 * it stands for. A narrower type takes the byte's low bits, and the others are ignored.
 */
final class ByteTypes {
  private static final int SIGN = 0x80;

  private static final Map<ElementType, int[]> TABLES =
      Map.ofEntries(
          Map.entry(ElementType.FLOAT8_E5M2, e5m2()),
          Map.entry(ElementType.FLOAT8_E5M2FNUZ, fnuz(5, 2, 16)),
          Map.entry(ElementType.FLOAT8_E4M3FN, e4m3fn()),
          Map.entry(ElementType.FLOAT8_E4M3FNUZ, fnuz(4, 3, 8)),
          Map.entry(ElementType.FLOAT8_E4M3B11FNUZ, fnuz(4, 3, 11)),
          Map.entry(ElementType.FLOAT8_E8M0FNU, e8m0()),
          Map.entry(ElementType.FLOAT6_E3M2FN, finite(3, 2, 3)),
          Map.entry(ElementType.FLOAT6_E2M3FN, finite(2, 3, 1)),
          Map.entry(ElementType.FLOAT4_E2M1FN, finite(2, 1, 1)),
          Map.entry(ElementType.INT8, signed(8)),
          Map.entry(ElementType.INT4, signed(4)),
          Map.entry(ElementType.INT2, signed(2)),
          Map.entry(ElementType.UINT8, unsigned(8)),
          Map.entry(ElementType.UINT4, unsigned(4)),
          Map.entry(ElementType.UINT2, unsigned(2)));

  private ByteTypes() {}

  /** Fills {@code wide} with the values of the next stored bytes. */
  static void widen(ElementType type, ByteBuffer stored, ByteBuffer wide) {
    int[] table = requireNonNull(TABLES.get(type));
    while (wide.hasRemaining()) {
      wide.putInt(table[stored.get() & 0xff]);
    }
  }

  private static int[] signed(int bits) {
    return integers(code -> code << (Integer.SIZE - bits) >> (Integer.SIZE - bits));
  }

  private static int[] unsigned(int bits) {
    return integers(code -> code & ((1 << bits) - 1));
  }

  /** The upper half of a float16. */
  private static int[] e5m2() {
    return integers(code -> Elements.halfToFloatBits(code << 8));
  }

  /** No infinities; NaN has every bit after the sign set. */
  private static int[] e4m3fn() {
    return floats(code -> (code | SIGN) == 0xff ? Double.NaN : value(code, 4, 3, 7));
  }

  /** No infinities; NaN takes the place of negative zero. */
  private static int[] fnuz(int exponentBits, int fractionBits, int bias) {
    return floats(
        code -> code == SIGN ? Double.NaN : value(code, exponentBits, fractionBits, bias));
  }

  /** Only an exponent: no sign and no zero. */
  private static int[] e8m0() {
    return floats(code -> code == 0xff ? Double.NaN : Math.scalb(1.0, code - 127));
  }

  /** Neither infinities nor NaN. */
  private static int[] finite(int exponentBits, int fractionBits, int bias) {
    return floats(code -> value(code, exponentBits, fractionBits, bias));
  }

  private static double value(int code, int exponentBits, int fractionBits, int bias) {
    int fraction = code & ((1 << fractionBits) - 1);
    int exponent = (code >> fractionBits) & ((1 << exponentBits) - 1);
    boolean negative = ((code >> (exponentBits + fractionBits)) & 1) == 1;
    double significand = exponent == 0 ? fraction : fraction + (1 << fractionBits);
    return Math.scalb(
        negative ? -significand : significand, Math.max(exponent, 1) - bias - fractionBits);
  }

  private static int[] floats(IntToDoubleFunction value) {
    return integers(code -> Float.floatToIntBits((float) value.applyAsDouble(code)));
  }

  private static int[] integers(IntUnaryOperator value) {
    return IntStream.range(0, 256).map(value).toArray();
  }
}

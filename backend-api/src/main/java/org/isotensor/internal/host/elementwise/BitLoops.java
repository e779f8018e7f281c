package org.isotensor.internal.host.elementwise;

import static org.isotensor.internal.host.elementwise.Elementwise.CHEAP;

import org.isotensor.DType;
import org.isotensor.internal.host.elementwise.Elementwise.Binary;
import org.isotensor.internal.shape.BFloat16;
import org.isotensor.internal.shape.Float16;

/** The named functions that are exact. Each has a loop of its own, for HotSpot to compile apart. */
final class BitLoops {
  private BitLoops() {}

  /** Narrower integers are widened with their sign, so their low bits come out right. */
  static Routine ofIntegers(String name) {
    if (name.equals("bitwiseInvert")) {
      return Routine.<long[]>unary(
          CHEAP,
          DType.INT64,
          (x, out, from, to) -> {
            for (int i = from; i < to; i++) {
              out[i] = ~x[i];
            }
          });
    }
    return Routine.binary(CHEAP, DType.INT64, ofTwoIntegers(name));
  }

  private static Binary<long[], long[]> ofTwoIntegers(String name) {
    return switch (name) {
      case "bitwiseAnd" ->
          (a, b, out, from, to) -> {
            for (int i = from; i < to; i++) {
              out[i] = a[i] & b[i];
            }
          };
      case "bitwiseOr" ->
          (a, b, out, from, to) -> {
            for (int i = from; i < to; i++) {
              out[i] = a[i] | b[i];
            }
          };
      case "bitwiseXor" ->
          (a, b, out, from, to) -> {
            for (int i = from; i < to; i++) {
              out[i] = a[i] ^ b[i];
            }
          };
      case "bitwiseLeftShift" ->
          (a, b, out, from, to) -> {
            for (int i = from; i < to; i++) {
              out[i] = keepsBits(b[i]) ? a[i] << b[i] : 0;
            }
          };
      case "bitwiseRightShift" ->
          (a, b, out, from, to) -> {
            for (int i = from; i < to; i++) {
              out[i] = a[i] >> (keepsBits(b[i]) ? b[i] : Long.SIZE - 1);
            }
          };
      default -> throw Elementwise.undefined(name, "integers");
    };
  }

  private static boolean keepsBits(long count) {
    return (count & -Long.SIZE) == 0;
  }

  static Routine trunc() {
    return Routine.<double[]>unary(
        CHEAP,
        DType.FLOAT64,
        (x, out, from, to) -> {
          for (int i = from; i < to; i++) {
            out[i] = Math.copySign(Math.floor(Math.abs(x[i])), x[i]);
          }
        });
  }

  /** {@link Math#copySign} need not heed the sign of a NaN, nor a conversion keep it. */
  static Routine copySign(DType dtype) {
    return switch (dtype) {
      case FLOAT32 -> Routine.<float[], float[]>binary(CHEAP, dtype, BitLoops::copySign);
      case FLOAT64 -> Routine.<double[], double[]>binary(CHEAP, dtype, BitLoops::copySign);
      default -> throw Elementwise.undefined("copySign", dtype.toString());
    };
  }

  private static void copySign(float[] a, float[] b, float[] out, int from, int to) {
    for (int i = from; i < to; i++) {
      int sign = Float.floatToRawIntBits(b[i]) & Integer.MIN_VALUE;
      out[i] = Float.intBitsToFloat((Float.floatToRawIntBits(a[i]) & Integer.MAX_VALUE) | sign);
    }
  }

  private static void copySign(double[] a, double[] b, double[] out, int from, int to) {
    for (int i = from; i < to; i++) {
      long sign = Double.doubleToRawLongBits(b[i]) & Long.MIN_VALUE;
      out[i] = Double.longBitsToDouble((Double.doubleToRawLongBits(a[i]) & Long.MAX_VALUE) | sign);
    }
  }

  static Routine nextAfter(DType dtype) {
    return switch (dtype) {
      case FLOAT32 ->
          Routine.<float[], float[]>binary(
              CHEAP,
              dtype,
              (a, b, out, from, to) -> {
                for (int i = from; i < to; i++) {
                  out[i] = Math.nextAfter(a[i], b[i]);
                }
              });
      case FLOAT64 -> Routine.binary(CHEAP, dtype, BinaryLoops.eachDouble(Math::nextAfter));
      case FLOAT16 -> nextAfter(dtype, Float16::widen);
      case BFLOAT16 -> nextAfter(dtype, BFloat16::widen);
      default -> throw Elementwise.undefined("nextAfter", dtype.toString());
    };
  }

  @FunctionalInterface
  private interface Decoder {
    float widen(short bits);
  }

  private static Routine nextAfter(DType dtype, Decoder decoder) {
    return Routine.<short[], short[]>binary(
        CHEAP,
        dtype,
        (a, b, out, from, to) -> {
          for (int i = from; i < to; i++) {
            out[i] = nextAfter(a[i], b[i], decoder);
          }
        });
  }

  /** The bits after the sign count the steps from zero. */
  private static short nextAfter(short start, short goal, Decoder decoder) {
    float x = decoder.widen(start);
    float direction = decoder.widen(goal);
    if (Float.isNaN(x)) {
      return start;
    } else if (Float.isNaN(direction) || x == direction) {
      return goal;
    } else if (x == 0) {
      return (short) ((goal & Short.MIN_VALUE) | 1);
    }
    return (short) ((direction > x) == (x > 0) ? start + 1 : start - 1);
  }
}

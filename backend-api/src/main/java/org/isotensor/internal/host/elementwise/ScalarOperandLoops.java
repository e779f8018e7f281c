package org.isotensor.internal.host.elementwise;

import org.isotensor.internal.host.elementwise.Elementwise.Unary;
import org.isotensor.internal.parallel.Simd;
import org.isotensor.spi.BinaryOp;
import org.jspecify.annotations.Nullable;

/** The float32 arithmetic of an array with one number, which HotSpot keeps in a register. */
public final class ScalarOperandLoops {
  private ScalarOperandLoops() {}

  /** Returns the loop of {@code x op b}, or null if {@code op} has none. */
  static @Nullable Unary<float[]> withRight(BinaryOp op, float b) {
    return switch (op) {
      case ADD -> (x, out, from, to) -> add(x, b, out, from, to);
      case SUB -> (x, out, from, to) -> add(x, -b, out, from, to);
      case MUL -> (x, out, from, to) -> multiply(x, b, out, from, to);
      case DIV -> (x, out, from, to) -> divide(x, b, out, from, to);
      case MAXIMUM -> (x, out, from, to) -> maximum(x, b, out, from, to);
      case MINIMUM -> (x, out, from, to) -> minimum(x, b, out, from, to);
      default -> null;
    };
  }

  /** Returns the loop of {@code a op x}, or null if {@code op} has none. */
  static @Nullable Unary<float[]> withLeft(BinaryOp op, float a) {
    return switch (op) {
      case SUB -> (x, out, from, to) -> subtractFrom(a, x, out, from, to);
      case DIV -> (x, out, from, to) -> divideInto(a, x, out, from, to);
      default -> withRight(op, a);
    };
  }

  public static void add(float[] x, float b, float[] out, int from, int to) {
    for (int i = Simd.IS_USABLE ? VectorScalarOperand.add(x, b, out, from, to) : from;
        i < to;
        i++) {
      out[i] = x[i] + b;
    }
  }

  public static void multiply(float[] x, float b, float[] out, int from, int to) {
    for (int i = from; i < to; i++) {
      out[i] = x[i] * b;
    }
  }

  public static void divide(float[] x, float b, float[] out, int from, int to) {
    for (int i = Simd.IS_USABLE ? VectorScalarOperand.divide(x, b, out, from, to) : from;
        i < to;
        i++) {
      out[i] = x[i] / b;
    }
  }

  private static void maximum(float[] x, float b, float[] out, int from, int to) {
    for (int i = from; i < to; i++) {
      out[i] = Math.max(x[i], b);
    }
  }

  private static void minimum(float[] x, float b, float[] out, int from, int to) {
    for (int i = from; i < to; i++) {
      out[i] = Math.min(x[i], b);
    }
  }

  private static void subtractFrom(float a, float[] x, float[] out, int from, int to) {
    for (int i = from; i < to; i++) {
      out[i] = a - x[i];
    }
  }

  private static void divideInto(float a, float[] x, float[] out, int from, int to) {
    for (int i = from; i < to; i++) {
      out[i] = a / x[i];
    }
  }
}

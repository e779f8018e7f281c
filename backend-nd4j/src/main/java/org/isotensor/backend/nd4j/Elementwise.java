package org.isotensor.backend.nd4j;

import static org.isotensor.backend.nd4j.Pairwise.ADD;
import static org.isotensor.backend.nd4j.Pairwise.AND;
import static org.isotensor.backend.nd4j.Pairwise.DIV;
import static org.isotensor.backend.nd4j.Pairwise.EQ;
import static org.isotensor.backend.nd4j.Pairwise.FMOD;
import static org.isotensor.backend.nd4j.Pairwise.GE;
import static org.isotensor.backend.nd4j.Pairwise.GT;
import static org.isotensor.backend.nd4j.Pairwise.MAX;
import static org.isotensor.backend.nd4j.Pairwise.MIN;
import static org.isotensor.backend.nd4j.Pairwise.MUL;
import static org.isotensor.backend.nd4j.Pairwise.NE;
import static org.isotensor.backend.nd4j.Pairwise.OR;
import static org.isotensor.backend.nd4j.Pairwise.POW;
import static org.isotensor.backend.nd4j.Pairwise.SUB;

import java.util.List;
import org.isotensor.DType;
import org.isotensor.spi.BinaryOp;
import org.isotensor.spi.Comparison;
import org.isotensor.spi.UnaryOp;
import org.jspecify.annotations.Nullable;

/** Element-wise operations, with a formula of ND4J's sound kernels in place of each faulty one. */
final class Elementwise {
  /** From here on, tanh rounds to 1 even in float64. */
  private static final double TANH_SATURATES = 20;

  /** Up to here, tanh rounds to its argument in float32. */
  private static final double TANH_IS_LINEAR = 0x1p-13;

  private Elementwise() {}

  static View unary(Call c, UnaryOp op, View x) {
    return switch (op) {
      case NOT -> c.map(Transform.NOT, x);
      case NEG -> c.map(Transform.NEG, x);
      case ABS -> c.map(Transform.ABS, x);
      // ND4J's sign of NaN is 0.
      case SIGN -> withNansOf(c, x, c.map(Transform.SIGN, x));
      case SQUARE -> c.map(Transform.SQUARE, x);
      case SQRT -> c.map(Transform.SQRT, x);
      case EXP -> c.map(Transform.EXP, x);
      case LOG -> c.map(Transform.LOG, x);
      case LOG10 -> c.zip(DIV, c.map(Transform.LOG, x), Math.log(10));
      case LOG1P -> c.tiled(x.dtype, (t, v) -> log1p(t, v[0]), x);
      case FLOOR -> c.map(Transform.FLOOR, x);
      case CEIL -> c.map(Transform.CEIL, x);
      case ROUND -> c.map(Transform.RINT, x);
      case SIN -> c.map(Transform.SIN, x);
      case COS -> c.map(Transform.COS, x);
      case TAN -> c.map(Transform.TAN, x);
      case ASIN -> c.map(Transform.ASIN, x);
      case ACOS -> c.map(Transform.ACOS, x);
      case ATAN -> c.map(Transform.ATAN, x);
      case SINH -> c.map(Transform.SINH, x);
      case COSH -> c.map(Transform.COSH, x);
      case TANH -> c.tiled(x.dtype, (t, v) -> tanh(t, v[0]), x);
      case ERF -> c.map(Transform.ERF, x);
      case SIGMOID -> c.map(Transform.SIGMOID, x);
      case SOFTPLUS -> c.tiled(x.dtype, (t, v) -> softplus(t, v[0]), x);
      case RELU -> c.zip(MAX, c.scalar(x.dtype, 0), x);
    };
  }

  static @Nullable View binary(Call c, BinaryOp op, View a, View b) {
    boolean floats = a.dtype.isFloat();
    return switch (op) {
      case ADD -> c.zip(ADD, a, b);
      case SUB -> c.zip(SUB, a, b);
      case MUL -> c.zip(MUL, a, b);
      case DIV -> c.zip(DIV, a, b);
      case FLOOR_DIV -> c.tiled(a.dtype, (t, v) -> floorDiv(t, v[0], v[1]), a, b);
      case MOD -> c.tiled(a.dtype, (t, v) -> mod(t, v[0], v[1]), a, b);
      // ND4J raises integers to a power in floating point.
      case POW -> floats ? c.zip(POW, a, b) : null;
      case MAXIMUM -> extreme(c, MAX, a, b);
      case MINIMUM -> extreme(c, MIN, a, b);
      case AND -> c.zip(AND, a, b);
      case OR -> c.zip(OR, a, b);
    };
  }

  static @Nullable View named(Call c, String function, List<View> operands) {
    View x = operands.get(0);
    return switch (function) {
      case "acosh" -> c.map(Transform.ACOSH, x);
      case "erfc" -> c.map(Transform.ERFC, x);
      case "rsqrt" -> c.map(Transform.RSQRT, x);
      // ND4J takes the point's x first.
      case "atan2" -> c.zip(Pairwise.ATAN2, operands.get(1), x);
      default -> null;
    };
  }

  static View compare(Call c, Comparison op, View a, View b) {
    return switch (op) {
      case EQ -> c.zip(EQ, a, b);
      case NE -> c.zip(NE, a, b);
      case LT -> c.zip(GT, b, a);
      case LE -> c.zip(GE, b, a);
      case GT -> c.zip(GT, a, b);
      case GE -> c.zip(GE, a, b);
    };
  }

  static View where(Call c, View condition, View a, View b) {
    return c.tiled(a.dtype, (t, v) -> select(t, v[0], v[1], v[2]), condition, a, b);
  }

  static View cast(Call c, View x, DType dtype) {
    return x.dtype.isFloat() && dtype.isInteger()
        ? c.tiled(dtype, (t, v) -> saturate(t, v[0], dtype), x)
        : c.convert(x, dtype);
  }

  /** Returns NaN where {@code x} is NaN, and elsewhere 0, which is harmless to subtract. */
  static View nans(Call c, View x) {
    return c.map(Transform.ABS, clamp(c, x, 0));
  }

  // ND4J's select does not broadcast, so this blends the bits as wrapping integers.
  private static View select(Call c, View condition, View a, View b) {
    if (a.dtype == DType.BOOL) {
      View otherwise = c.map(Transform.NOT, condition);
      return c.zip(OR, c.zip(AND, condition, a), c.zip(AND, otherwise, b));
    }
    DType bits =
        switch (a.dtype) {
          case FLOAT32, INT32 -> DType.INT32;
          case FLOAT64, INT64 -> DType.INT64;
          default -> throw Native.noKernel(a.dtype);
        };
    View change = c.zip(MUL, c.convert(condition, bits), c.zip(SUB, a.as(bits), b.as(bits)));
    return c.zip(ADD, change, b.as(bits)).as(a.dtype);
  }

  // ND4J turns NaN and everything out of range into the smallest integer.
  private static View saturate(Call c, View x, DType dtype) {
    long largest = dtype.largestInteger();
    double limit = largest + 1.0;
    View fits = c.zip(GT, c.scalar(x.dtype, limit), x);
    View over = c.zip(MUL, c.convert(c.zip(GE, x, limit), dtype), c.scalar(dtype, largest));
    return select(c, fits, c.convert(c.zip(MAX, x, -limit), dtype), over);
  }

  // ND4J's maximum and minimum drop a NaN in the first operand, so the shorter goes there.
  private static View extreme(Call c, Pairwise which, View a, View b) {
    View first = a.size() <= b.size() ? a : b;
    View second = a.size() <= b.size() ? b : a;
    return withNansOf(c, first, c.zip(which, first, second));
  }

  private static View withNansOf(Call c, View x, View result) {
    return Blas.hasNan(x)
        ? c.tiled(x.dtype, (t, v) -> t.zip(SUB, v[0], nans(t, v[1])), result, x)
        : result;
  }

  /** Limits the magnitude, and keeps NaN. */
  private static View clamp(Call c, View x, double limit) {
    return c.zip(MIN, c.scalar(x.dtype, limit), c.zip(MAX, c.scalar(x.dtype, -limit), x));
  }

  // ND4J's log1p is log(1 + x). Scaling by x / ((1 + x) - 1) undoes the rounding of that sum.
  private static View log1p(Call c, View x) {
    View sum = c.zip(ADD, x, 1);
    View rounded = c.zip(SUB, sum, 1);
    View log = c.map(Transform.LOG, sum);
    View corrected = c.zip(MUL, log, c.zip(DIV, x, rounded));
    View isOwnLog = c.zip(OR, c.zip(EQ, rounded, 0), c.zip(EQ, x, Double.POSITIVE_INFINITY));
    return select(c, isOwnLog, x, corrected);
  }

  // ND4J's tanh loses every digit near 0.
  private static View tanh(Call c, View x) {
    if (x.dtype == DType.FLOAT32) {
      View wide = c.map(Transform.TANH, c.convert(x, DType.FLOAT64));
      View isLarge = c.zip(GT, c.map(Transform.ABS, x), TANH_IS_LINEAR);
      return select(c, isLarge, c.convert(wide, x.dtype), x);
    }
    View bounded = clamp(c, x, TANH_SATURATES);
    return clamp(c, c.zip(DIV, c.map(Transform.SINH, bounded), c.map(Transform.COSH, bounded)), 1);
  }

  // ND4J's softplus overflows for large x, and loses every digit for very negative x.
  private static View softplus(Call c, View x) {
    View tail = c.map(Transform.EXP, c.map(Transform.NEG, c.map(Transform.ABS, x)));
    return c.zip(ADD, c.zip(MAX, x, 0), log1p(c, tail));
  }

  // ND4J's floormod is inexact, also for integers.
  private static View mod(Call c, View a, View b) {
    View rest = truncatedRest(c, a, b);
    View mod = select(c, signsDiffer(c, rest, b), c.zip(ADD, rest, b), rest);
    return a.dtype.isFloat() ? withSignOf(c, b, mod) : mod;
  }

  // ND4J's floordiv truncates integers, and floors a float quotient after rounding it.
  private static View floorDiv(Call c, View a, View b) {
    View rest = truncatedRest(c, a, b);
    View truncated = c.zip(DIV, c.zip(SUB, a, rest), b);
    View floored = c.zip(SUB, truncated, c.convert(signsDiffer(c, rest, b), a.dtype));
    if (!a.dtype.isFloat()) {
      return floored;
    }
    View below = c.map(Transform.FLOOR, floored);
    View nearest =
        c.zip(ADD, below, c.convert(c.zip(GT, c.zip(SUB, floored, below), 0.5), a.dtype));
    View quotient = c.zip(DIV, a, b);
    View whole = select(c, c.zip(EQ, nearest, 0), c.zip(MUL, quotient, 0), nearest);
    return select(c, c.zip(EQ, b, 0), quotient, whole);
  }

  private static View truncatedRest(Call c, View a, View b) {
    return a.dtype.isFloat() ? c.zip(FMOD, a, b) : c.zip(SUB, a, c.zip(MUL, c.zip(DIV, a, b), b));
  }

  private static View signsDiffer(Call c, View rest, View b) {
    return c.zip(AND, c.zip(NE, rest, 0), c.zip(NE, c.zip(GT, rest, 0), c.zip(GT, b, 0)));
  }

  private static View withSignOf(Call c, View sign, View x) {
    return c.zip(MUL, c.map(Transform.ABS, x), c.map(Transform.SIGN, sign));
  }
}

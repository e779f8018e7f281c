package org.isotensor.internal.host.elementwise;

import java.util.function.DoubleUnaryOperator;
import org.isotensor.DType;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elementwise.Elementwise.Unary;
import org.isotensor.internal.parallel.Workers;
import org.isotensor.internal.shape.ElementType;
import org.isotensor.spi.UnaryOp;
import org.jspecify.annotations.Nullable;

/** The functions of one operand. Each cheap one has a loop of its own, for HotSpot to vectorise. */
public final class UnaryLoops {
  private UnaryLoops() {}

  public static void apply(Workers workers, UnaryOp op, Elements x, Elements result) {
    routine(op, x.dtype()).apply(workers, result, x);
  }

  public static Routine routine(UnaryOp op, DType stored) {
    DType dtype = ElementType.computedIn(stored);
    Unary<float[]> floats = dtype == DType.FLOAT32 ? floats(op) : null;
    int cost = cost(op, dtype);
    if (floats != null) {
      return Routine.unary(cost, dtype, floats);
    } else if (dtype.isFloat()) {
      return Routine.unary(cost, DType.FLOAT64, doubles(op));
    }
    return op == UnaryOp.NOT
        ? Routine.<byte[]>unary(cost, dtype, UnaryLoops::not)
        : Routine.unary(cost, DType.INT64, longs(op));
  }

  /** Returns the loop of a function on arrays of floats or doubles that share an index. */
  @SuppressWarnings("unchecked") // The caller passes arrays of the dtype.
  public static Unary<Object> loop(UnaryOp op, DType dtype) {
    Unary<?> loop =
        switch (dtype) {
          case FLOAT32 -> floats(op);
          case FLOAT64 -> doubles(op);
          default -> null;
        };
    if (loop == null) {
      throw Elementwise.undefined(op, "arrays of " + dtype);
    }
    return (Unary<Object>) loop;
  }

  /** Returns the results of {@link #loop}, computed whenever they are read. */
  public static Elements view(UnaryOp op, Elements x) {
    return Elementwise.view(Elementwise.untyped(loop(op, x.dtype())), x);
  }

  private static int cost(UnaryOp op, DType dtype) {
    return switch (op) {
      case NOT, NEG, ABS, SIGN, SQUARE, SQRT, FLOOR, CEIL, ROUND, RELU -> Elementwise.CHEAP;
      case EXP, SIGMOID, TANH, ERF ->
          dtype == DType.FLOAT32 ? Elementwise.CHEAP : Elementwise.COSTLY;
      default -> Elementwise.COSTLY;
    };
  }

  private static Unary<float[]> exponential(Exponential function) {
    return (x, out, from, to) -> function.apply(x, from, out, from, to - from);
  }

  /** Returns null for a function that is computed in double precision and then rounded. */
  private static @Nullable Unary<float[]> floats(UnaryOp op) {
    return switch (op) {
      case NEG ->
          (x, out, from, to) -> {
            for (int i = from; i < to; i++) {
              out[i] = -x[i];
            }
          };
      case ABS ->
          (x, out, from, to) -> {
            for (int i = from; i < to; i++) {
              out[i] = Math.abs(x[i]);
            }
          };
      case SQUARE ->
          (x, out, from, to) -> {
            for (int i = from; i < to; i++) {
              out[i] = x[i] * x[i];
            }
          };
      case RELU ->
          (x, out, from, to) -> {
            for (int i = from; i < to; i++) {
              out[i] = Math.max(x[i], 0);
            }
          };
      case SQRT ->
          (x, out, from, to) -> {
            for (int i = from; i < to; i++) {
              out[i] = (float) Math.sqrt(x[i]);
            }
          };
      case EXP -> exponential(Exponential.EXP);
      case SIGMOID -> exponential(Exponential.SIGMOID);
      case TANH -> exponential(Exponential.TANH);
      case ERF -> exponential(Exponential.ERF);
      default -> null;
    };
  }

  private static Unary<double[]> doubles(UnaryOp op) {
    return switch (op) {
      case NEG ->
          (x, out, from, to) -> {
            for (int i = from; i < to; i++) {
              out[i] = -x[i];
            }
          };
      case ABS ->
          (x, out, from, to) -> {
            for (int i = from; i < to; i++) {
              out[i] = Math.abs(x[i]);
            }
          };
      case SQUARE ->
          (x, out, from, to) -> {
            for (int i = from; i < to; i++) {
              out[i] = x[i] * x[i];
            }
          };
      case RELU ->
          (x, out, from, to) -> {
            for (int i = from; i < to; i++) {
              out[i] = Math.max(x[i], 0);
            }
          };
      case SQRT ->
          (x, out, from, to) -> {
            for (int i = from; i < to; i++) {
              out[i] = Math.sqrt(x[i]);
            }
          };
      case SIGN -> each(x -> x == 0 ? 0 : Math.signum(x));
      case FLOOR -> each(Math::floor);
      case CEIL -> each(Math::ceil);
      case ROUND -> each(Math::rint);
      case EXP ->
          (x, out, from, to) -> {
            for (int i = from; i < to; i++) {
              out[i] = DoubleExp.exp(x[i]);
            }
          };
      case LOG ->
          (x, out, from, to) -> {
            for (int i = from; i < to; i++) {
              out[i] = DoubleLog.log(x[i]);
            }
          };
      case LOG10 -> each(StrictMath::log10);
      case LOG1P -> each(StrictMath::log1p);
      case SIN -> each(DoubleSine::sin);
      case COS -> each(DoubleSine::cos);
      case TAN -> each(StrictMath::tan);
      case ASIN -> each(StrictMath::asin);
      case ACOS -> each(StrictMath::acos);
      case ATAN -> each(StrictMath::atan);
      case SINH -> each(StrictMath::sinh);
      case COSH -> each(StrictMath::cosh);
      case TANH -> each(DoubleExp::tanh);
      case ERF -> each(ScalarMath::erf);
      case SIGMOID -> each(ScalarMath::sigmoid);
      case SOFTPLUS -> each(ScalarMath::softplus);
      case NOT -> throw Elementwise.undefined(op, "floats");
    };
  }

  private static Unary<long[]> longs(UnaryOp op) {
    return switch (op) {
      case NEG ->
          (x, out, from, to) -> {
            for (int i = from; i < to; i++) {
              out[i] = -x[i];
            }
          };
      case ABS ->
          (x, out, from, to) -> {
            for (int i = from; i < to; i++) {
              out[i] = Math.abs(x[i]);
            }
          };
      case SQUARE ->
          (x, out, from, to) -> {
            for (int i = from; i < to; i++) {
              out[i] = x[i] * x[i];
            }
          };
      case SIGN ->
          (x, out, from, to) -> {
            for (int i = from; i < to; i++) {
              out[i] = Long.signum(x[i]);
            }
          };
      default -> throw Elementwise.undefined(op, "integers");
    };
  }

  private static void not(byte[] x, byte[] out, int from, int to) {
    for (int i = from; i < to; i++) {
      out[i] = (byte) (x[i] ^ 1);
    }
  }

  static Unary<double[]> each(DoubleUnaryOperator function) {
    return (x, out, from, to) -> {
      for (int i = from; i < to; i++) {
        out[i] = function.applyAsDouble(x[i]);
      }
    };
  }
}

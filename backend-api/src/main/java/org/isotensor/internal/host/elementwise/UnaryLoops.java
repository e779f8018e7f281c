package org.isotensor.internal.host.elementwise;

import java.util.function.Consumer;
import java.util.function.DoubleUnaryOperator;
import org.isotensor.DType;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elementwise.Elementwise.Unary;
import org.isotensor.internal.parallel.Workers;
import org.isotensor.spi.UnaryOp;
import org.jspecify.annotations.Nullable;

/** The functions of one operand. Each cheap one has a loop of its own, for HotSpot to vectorise. */
public final class UnaryLoops {
  private UnaryLoops() {}

  public static void apply(Workers workers, UnaryOp op, Elements x, Elements result) {
    boolean single = x.dtype() == DType.FLOAT32;
    Consumer<Exponentials> exponential = single ? exponential(op) : null;
    Unary<float[]> floats = single ? floats(op) : null;
    int cost = cost(op);
    if (exponential != null) {
      Exponentials.apply(workers, exponential, x, result);
    } else if (floats != null) {
      Elementwise.map(workers, cost, floats, x, result);
    } else if (x.dtype().isFloat()) {
      Elementwise.map(workers, cost, doubles(op), x.widened(), result.widened());
    } else if (op == UnaryOp.NOT) {
      Elementwise.<byte[]>map(workers, cost, UnaryLoops::not, x, result);
    } else {
      Elementwise.map(workers, cost, longs(op), x.widened(), result.widened());
    }
  }

  private static int cost(UnaryOp op) {
    return switch (op) {
      case NOT, NEG, ABS, SIGN, SQUARE, SQRT, FLOOR, CEIL, ROUND, RELU -> Elementwise.CHEAP;
      default -> Elementwise.COSTLY;
    };
  }

  private static @Nullable Consumer<Exponentials> exponential(UnaryOp op) {
    return switch (op) {
      case EXP -> Exponentials::exp;
      case SIGMOID -> Exponentials::sigmoid;
      case TANH -> Exponentials::tanh;
      case ERF -> Exponentials::erf;
      default -> null;
    };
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
      case EXP -> each(Math::exp);
      case LOG -> each(Math::log);
      case LOG10 -> each(Math::log10);
      case LOG1P -> each(Math::log1p);
      case SIN -> each(Math::sin);
      case COS -> each(Math::cos);
      case TAN -> each(Math::tan);
      case ASIN -> each(Math::asin);
      case ACOS -> each(Math::acos);
      case ATAN -> each(Math::atan);
      case SINH -> each(Math::sinh);
      case COSH -> each(Math::cosh);
      case TANH -> each(Math::tanh);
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

package org.isotensor.internal.host.elementwise;

import java.util.Objects;
import java.util.function.DoubleBinaryOperator;
import java.util.function.LongBinaryOperator;
import org.isotensor.DType;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elementwise.Elementwise.Binary;
import org.isotensor.internal.host.elementwise.Elementwise.Loop;
import org.isotensor.internal.host.elementwise.Elementwise.Unary;
import org.isotensor.internal.parallel.Workers;
import org.isotensor.internal.shape.ElementType;
import org.isotensor.spi.BinaryOp;
import org.jspecify.annotations.Nullable;

/** Arithmetic and logic. Each cheap operation has a loop of its own, for HotSpot to vectorise. */
public final class BinaryLoops {
  private BinaryLoops() {}

  public static void apply(Workers workers, BinaryOp op, Elements a, Elements b, Elements result) {
    DType dtype = ElementType.computedIn(a.dtype());
    Unary<float[]> withScalar = dtype == DType.FLOAT32 ? withScalar(op, a, b) : null;
    if (withScalar != null) {
      Routine.unary(cost(op), dtype, withScalar).apply(workers, result, b.isUniform() ? a : b);
    } else {
      routine(op, dtype).apply(workers, result, a, b);
    }
  }

  public static Routine routine(BinaryOp op, DType stored) {
    DType dtype = ElementType.computedIn(stored);
    Binary<float[], float[]> floats = dtype == DType.FLOAT32 ? floats(op) : null;
    int cost = cost(op);
    if (floats != null) {
      return Routine.binary(cost, dtype, floats);
    } else if (dtype.isFloat()) {
      return Routine.binary(cost, DType.FLOAT64, doubles(op, dtype));
    }
    return dtype == DType.BOOL
        ? Routine.binary(cost, dtype, bools(op))
        : Routine.binary(cost, DType.INT64, longs(op));
  }

  /** Returns a loop of which one operand is an array of one number, or null if there is none. */
  public static @Nullable Loop withNumber(BinaryOp op, DType dtype, boolean isOnTheLeft) {
    if (dtype != DType.FLOAT32 || ScalarOperandLoops.withRight(op, 0) == null) {
      return null;
    }
    return Elementwise.<float[], float[]>untyped(
        (a, b, out, from, to) -> {
          Unary<float[]> loop =
              isOnTheLeft
                  ? ScalarOperandLoops.withLeft(op, a[0])
                  : ScalarOperandLoops.withRight(op, b[0]);
          Objects.requireNonNull(loop).run(isOnTheLeft ? b : a, out, from, to);
        });
  }

  /** Returns the loop of an operation on arrays of floats, doubles or longs that share an index. */
  @SuppressWarnings("unchecked") // The caller passes arrays of the dtype.
  public static Binary<Object, Object> loop(BinaryOp op, DType dtype) {
    Binary<?, ?> loop =
        switch (dtype) {
          case FLOAT32 -> floats(op);
          case FLOAT64 -> doubles(op, dtype);
          case INT64 -> longs(op);
          default -> null;
        };
    if (loop == null) {
      throw Elementwise.undefined(op, "arrays of " + dtype);
    }
    return (Binary<Object, Object>) loop;
  }

  /** Returns the results of {@link #loop}, computed whenever they are read. */
  public static Elements view(BinaryOp op, Elements a, Elements b) {
    return Elementwise.view(Elementwise.untyped(loop(op, a.dtype())), a, b);
  }

  private static @Nullable Unary<float[]> withScalar(BinaryOp op, Elements a, Elements b) {
    if (b.isUniform()) {
      return ScalarOperandLoops.withRight(op, first(b));
    }
    return a.isUniform() ? ScalarOperandLoops.withLeft(op, first(a)) : null;
  }

  private static float first(Elements x) {
    float[] first = new float[1];
    x.computed().read(0, first, 0, 1);
    return first[0];
  }

  private static int cost(BinaryOp op) {
    return switch (op) {
      case FLOOR_DIV, MOD, POW -> Elementwise.COSTLY;
      default -> Elementwise.CHEAP;
    };
  }

  /** Returns null for an operation that is computed in double precision and then rounded. */
  private static @Nullable Binary<float[], float[]> floats(BinaryOp op) {
    return switch (op) {
      case ADD ->
          (a, b, out, from, to) -> {
            for (int i = from; i < to; i++) {
              out[i] = a[i] + b[i];
            }
          };
      case SUB ->
          (a, b, out, from, to) -> {
            for (int i = from; i < to; i++) {
              out[i] = a[i] - b[i];
            }
          };
      case MUL ->
          (a, b, out, from, to) -> {
            for (int i = from; i < to; i++) {
              out[i] = a[i] * b[i];
            }
          };
      case MAXIMUM ->
          (a, b, out, from, to) -> {
            for (int i = from; i < to; i++) {
              out[i] = Math.max(a[i], b[i]);
            }
          };
      case MINIMUM ->
          (a, b, out, from, to) -> {
            for (int i = from; i < to; i++) {
              out[i] = Math.min(a[i], b[i]);
            }
          };
      case DIV ->
          (a, b, out, from, to) -> {
            for (int i = from; i < to; i++) {
              out[i] = a[i] / b[i];
            }
          };
      default -> null;
    };
  }

  private static Binary<double[], double[]> doubles(BinaryOp op, DType precision) {
    return switch (op) {
      case ADD ->
          (a, b, out, from, to) -> {
            for (int i = from; i < to; i++) {
              out[i] = a[i] + b[i];
            }
          };
      case SUB ->
          (a, b, out, from, to) -> {
            for (int i = from; i < to; i++) {
              out[i] = a[i] - b[i];
            }
          };
      case MUL ->
          (a, b, out, from, to) -> {
            for (int i = from; i < to; i++) {
              out[i] = a[i] * b[i];
            }
          };
      case MAXIMUM ->
          (a, b, out, from, to) -> {
            for (int i = from; i < to; i++) {
              out[i] = Math.max(a[i], b[i]);
            }
          };
      case MINIMUM ->
          (a, b, out, from, to) -> {
            for (int i = from; i < to; i++) {
              out[i] = Math.min(a[i], b[i]);
            }
          };
      case DIV ->
          (a, b, out, from, to) -> {
            for (int i = from; i < to; i++) {
              out[i] = a[i] / b[i];
            }
          };
      case FLOOR_DIV -> eachDouble((a, b) -> ScalarMath.floorDiv(a, b, precision));
      case MOD -> eachDouble(ScalarMath::mod);
      case POW -> eachDouble(DoublePow::pow);
      case AND, OR -> throw Elementwise.undefined(op, "floats");
    };
  }

  private static Binary<long[], long[]> longs(BinaryOp op) {
    return switch (op) {
      case ADD ->
          (a, b, out, from, to) -> {
            for (int i = from; i < to; i++) {
              out[i] = a[i] + b[i];
            }
          };
      case SUB ->
          (a, b, out, from, to) -> {
            for (int i = from; i < to; i++) {
              out[i] = a[i] - b[i];
            }
          };
      case MUL ->
          (a, b, out, from, to) -> {
            for (int i = from; i < to; i++) {
              out[i] = a[i] * b[i];
            }
          };
      case MAXIMUM ->
          (a, b, out, from, to) -> {
            for (int i = from; i < to; i++) {
              out[i] = Math.max(a[i], b[i]);
            }
          };
      case MINIMUM ->
          (a, b, out, from, to) -> {
            for (int i = from; i < to; i++) {
              out[i] = Math.min(a[i], b[i]);
            }
          };
      case FLOOR_DIV -> eachLong(Math::floorDiv);
      case MOD -> eachLong(Math::floorMod);
      case POW -> eachLong(ScalarMath::wrappingPow);
      case DIV, AND, OR -> throw Elementwise.undefined(op, "integers");
    };
  }

  private static Binary<byte[], byte[]> bools(BinaryOp op) {
    return switch (op) {
      case AND, MINIMUM ->
          (a, b, out, from, to) -> {
            for (int i = from; i < to; i++) {
              out[i] = (byte) (a[i] & b[i]);
            }
          };
      case OR, MAXIMUM ->
          (a, b, out, from, to) -> {
            for (int i = from; i < to; i++) {
              out[i] = (byte) (a[i] | b[i]);
            }
          };
      default -> throw Elementwise.undefined(op, "bool");
    };
  }

  static Binary<double[], double[]> eachDouble(DoubleBinaryOperator function) {
    return (a, b, out, from, to) -> {
      for (int i = from; i < to; i++) {
        out[i] = function.applyAsDouble(a[i], b[i]);
      }
    };
  }

  private static Binary<long[], long[]> eachLong(LongBinaryOperator function) {
    return (a, b, out, from, to) -> {
      for (int i = from; i < to; i++) {
        out[i] = function.applyAsLong(a[i], b[i]);
      }
    };
  }
}

package com.example;

import java.util.Arrays;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.spi.BinaryOp;
import org.isotensor.spi.Comparison;
import org.isotensor.spi.Extreme;
import org.isotensor.spi.Kernels;
import org.isotensor.spi.Operand;
import org.isotensor.spi.UnaryOp;

/** Some {@link Kernels} for floats. No switch has a default, since the SPI's enums are closed. */
final class BitsEngine extends BitsMemory {
  @Override
  public Bits unary(UnaryOp op, Operand<Bits> x) {
    DoubleUnaryOperator function =
        switch (op) {
          case NEG -> a -> -a;
          case ABS -> Math::abs;
          case SQUARE -> a -> a * a;
          case SQRT -> Math::sqrt;
          case EXP -> Math::exp;
          case LOG -> Math::log;
          case FLOOR -> Math::floor;
          case CEIL -> Math::ceil;
          case TANH -> Math::tanh;
          case NOT, SIGN, LOG10, LOG1P, ROUND, ERF, SIGMOID, SOFTPLUS, RELU -> null;
          case SIN, COS, TAN, ASIN, ACOS, ATAN, SINH, COSH -> null;
        };
    return function == null || !x.dtype().isFloat()
        ? null
        : fill(x.dtype(), x.shape(), i -> function.applyAsDouble(get(x, i)));
  }

  @Override
  public Bits binary(BinaryOp op, Operand<Bits> a, Operand<Bits> b, Shape result) {
    DoubleBinaryOperator function =
        switch (op) {
          case ADD -> (x, y) -> x + y;
          case SUB -> (x, y) -> x - y;
          case MUL -> (x, y) -> x * y;
          case DIV -> (x, y) -> x / y;
          case MAXIMUM -> Math::max;
          case MINIMUM -> Math::min;
          case FLOOR_DIV, MOD, POW, AND, OR -> null;
        };
    return function == null ? null : pairs(function, a, b, a.dtype(), result);
  }

  @Override
  public Bits compare(Comparison op, Operand<Bits> a, Operand<Bits> b, Shape result) {
    DoubleBinaryOperator test =
        switch (op) {
          case EQ -> (x, y) -> x == y ? 1 : 0;
          case NE -> (x, y) -> x != y ? 1 : 0;
          case LT -> (x, y) -> x < y ? 1 : 0;
          case LE -> (x, y) -> x <= y ? 1 : 0;
          case GT -> (x, y) -> x > y ? 1 : 0;
          case GE -> (x, y) -> x >= y ? 1 : 0;
        };
    return pairs(test, a, b, DType.BOOL, result);
  }

  @Override
  public Bits extreme(Extreme which, Operand<Bits> x) {
    DoubleBinaryOperator pick =
        switch (which) {
          case MAX -> Math::max;
          case MIN -> Math::min;
        };
    if (!x.dtype().isFloat()) {
      return null;
    }
    int n = (int) x.shape().dim(1);
    int inner = (int) x.shape().dim(2);
    return fill(
        x.dtype(),
        Shape.of(x.shape().dim(0), inner),
        i -> {
          int first = i / inner * n * inner + i % inner;
          double best = get(x, first);
          for (int j = 1; j < n; j++) {
            best = pick.applyAsDouble(best, get(x, first + j * inner));
          }
          return best;
        });
  }

  private Bits pairs(
      DoubleBinaryOperator function, Operand<Bits> a, Operand<Bits> b, DType dtype, Shape result) {
    if (!a.dtype().isFloat()) {
      return null;
    }
    IntToDoubleFunction left = broadcastView(a, result);
    IntToDoubleFunction right = broadcastView(b, result);
    return fill(
        dtype, result, i -> function.applyAsDouble(left.applyAsDouble(i), right.applyAsDouble(i)));
  }

  /** Relies on the operand having the result's rank. */
  private static IntToDoubleFunction broadcastView(Operand<Bits> x, Shape result) {
    int[] own = x.shape().toIntArray();
    int[] whole = result.toIntArray();
    return position -> {
      int index = 0;
      for (int axis = whole.length - 1, stride = 1; axis >= 0; stride *= own[axis--]) {
        index += position % whole[axis] % own[axis] * stride;
        position /= whole[axis];
      }
      return get(x, index);
    };
  }

  private Bits fill(DType dtype, Shape shape, IntToDoubleFunction element) {
    Bits result = allocate(dtype, shape);
    Arrays.setAll(
        result.elements(),
        i ->
            switch (dtype) {
              case FLOAT32 -> Float.floatToRawIntBits((float) element.applyAsDouble(i));
              case FLOAT64 -> Double.doubleToRawLongBits(element.applyAsDouble(i));
              case INT32, INT64, BOOL -> (long) element.applyAsDouble(i);
            });
    return result;
  }

  private static double get(Operand<Bits> x, int index) {
    long bits = x.handle().elements()[index];
    return x.dtype() == DType.FLOAT32
        ? Float.intBitsToFloat((int) bits)
        : Double.longBitsToDouble(bits);
  }
}

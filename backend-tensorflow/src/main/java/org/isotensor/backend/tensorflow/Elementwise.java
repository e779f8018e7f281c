package org.isotensor.backend.tensorflow;

import static org.isotensor.DType.BOOL;
import static org.isotensor.DType.FLOAT64;
import static org.isotensor.backend.tensorflow.TfTensor.input;

import java.util.List;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.spi.BinaryOp;
import org.isotensor.spi.Comparison;
import org.isotensor.spi.ElementFunction;
import org.isotensor.spi.Operand;
import org.isotensor.spi.UnaryOp;
import org.jspecify.annotations.Nullable;
import org.tensorflow.internal.c_api.TFE_TensorHandle;

/** Functions of single elements. */
interface Elementwise extends TfKernels {
  double ACCURATE_EXPONENT = 8;

  @Override
  default TfTensor constant(DType dtype, Shape shape, Number value) {
    return compute(
        dtype,
        s ->
            shape.size() == 1
                ? s.single(dtype, shape, value)
                : s.op("Fill", s.longs(shape.toLongArray()), s.scalar(dtype, value)));
  }

  @Override
  default TfTensor unary(UnaryOp op, Operand<TfTensor> operand) {
    DType dtype = operand.dtype();
    var x = input(operand);
    return compute(
        dtype,
        s ->
            switch (op) {
              case NOT -> s.op("LogicalNot", x);
              case NEG -> s.op("Neg", x);
              case ABS -> s.op("Abs", x);
              // Sign passes a subnormal through, and adding zero flushes it.
              case SIGN -> s.op("AddV2", s.op("Sign", x), s.scalar(dtype, 0));
              case SQUARE -> s.op("Square", x);
              case SQRT -> s.op("Sqrt", x);
              case EXP -> s.op("Exp", x);
              case LOG -> s.op("Log", x);
              case LOG10 -> logarithm(s, 10, x, dtype);
              case LOG1P -> s.op("Log1p", x);
              case FLOOR -> s.op("Floor", x);
              case CEIL -> s.op("Ceil", x);
              case ROUND -> s.op("Rint", x);
              case SIN -> s.op("Sin", x);
              case COS -> s.op("Cos", x);
              case TAN -> s.op("Tan", x);
              case ASIN -> s.op("Asin", x);
              case ACOS -> s.op("Acos", x);
              case ATAN -> s.op("Atan", x);
              case SINH -> s.op("Sinh", x);
              case COSH -> s.op("Cosh", x);
              case TANH -> s.op("Tanh", x);
              case ERF -> s.op("Erf", x);
              case SIGMOID -> s.op("Sigmoid", x);
              case SOFTPLUS -> s.op("Softplus", x);
              case RELU -> s.op("Relu", x);
            });
  }

  @Override
  default @Nullable TfTensor binary(
      BinaryOp op, Operand<TfTensor> left, Operand<TfTensor> right, Shape result) {
    DType dtype = left.dtype();
    if (op == BinaryOp.POW && dtype == FLOAT64 && !isAccurateExponent(right)) {
      return null;
    }
    return compute(
        dtype,
        s -> {
          var a = broadcastable(s, left, result);
          var b = broadcastable(s, right, result);
          return switch (op) {
            case ADD -> s.op("AddV2", a, b);
            case SUB -> s.op("Sub", a, b);
            case MUL -> s.op("Mul", a, b);
            case DIV -> s.op("RealDiv", a, b);
            case FLOOR_DIV -> dtype.isFloat() ? floorDiv(s, a, b, dtype) : s.op("FloorDiv", a, b);
            case MOD -> dtype.isFloat() ? mod(s, a, b) : s.op("FloorMod", a, b);
            case POW -> s.op("Pow", a, b);
            case MAXIMUM -> s.op("Maximum", a, b);
            case MINIMUM -> s.op("Minimum", a, b);
            case AND -> s.op("LogicalAnd", a, b);
            case OR -> s.op("LogicalOr", a, b);
          };
        });
  }

  @Override
  default @Nullable TfTensor elementwise(
      ElementFunction function, List<Operand<TfTensor>> operands, Shape result) {
    Operand<TfTensor> x = operands.get(0);
    DType dtype = x.dtype();
    return switch (function.name()) {
      case "expm1" -> direct("Expm1", operands, result);
      case "rsqrt" -> direct("Rsqrt", operands, result);
      case "sigmoidGradient" ->
          compute(dtype, s -> s.op("SigmoidGrad", input(operands.get(1)), input(x)));
      case "tanhGradient" ->
          compute(dtype, s -> s.op("TanhGrad", input(operands.get(1)), input(x)));
      // In float64, the quotient of two logarithms is not whole for every power of two.
      case "log2" ->
          dtype == FLOAT64 ? null : compute(dtype, s -> logarithm(s, 2, input(x), dtype));
      case "acosh" -> direct("Acosh", operands, result);
      // In float64 the host is twice as fast.
      case "atanh" -> dtype == FLOAT64 ? null : direct("Atanh", operands, result);
      case "erfc" -> direct("Erfc", operands, result);
      case "lgamma" -> direct("Lgamma", operands, result);
      case "atan2" -> direct("Atan2", operands, result);
      case "bitwiseInvert" -> direct("Invert", operands, result);
      case "bitwiseAnd" -> direct("BitwiseAnd", operands, result);
      case "bitwiseOr" -> direct("BitwiseOr", operands, result);
      case "bitwiseXor" -> direct("BitwiseXor", operands, result);
      default -> null;
    };
  }

  @Override
  default TfTensor compare(Comparison op, Operand<TfTensor> a, Operand<TfTensor> b, Shape result) {
    String name =
        switch (op) {
          case EQ -> "Equal";
          case NE -> "NotEqual";
          case LT -> "Less";
          case LE -> "LessEqual";
          case GT -> "Greater";
          case GE -> "GreaterEqual";
        };
    return compute(BOOL, s -> s.op(name, broadcastable(s, a, result), broadcastable(s, b, result)));
  }

  @Override
  default TfTensor where(
      Operand<TfTensor> condition, Operand<TfTensor> a, Operand<TfTensor> b, Shape result) {
    return compute(
        a.dtype(),
        s ->
            s.select(
                broadcastable(s, condition, result),
                broadcastable(s, a, result),
                broadcastable(s, b, result)));
  }

  @Override
  default TfTensor cast(Operand<TfTensor> x, DType dtype) {
    boolean saturates = x.dtype().isFloat() && dtype.isInteger();
    return compute(
        dtype, s -> saturates ? saturate(s, input(x), x.dtype(), dtype) : s.cast(input(x), dtype));
  }

  /** Runs one op on one operand, or on two that broadcast. */
  private TfTensor direct(String op, List<Operand<TfTensor>> operands, Shape result) {
    Operand<TfTensor> x = operands.get(0);
    return compute(
        x.dtype(),
        s ->
            operands.size() == 1
                ? s.op(op, input(x))
                : s.op(op, broadcastable(s, x, result), broadcastable(s, operands.get(1), result)));
  }

  /** The error of float64 Pow grows with the exponent, to hundreds of ulp. */
  private boolean isAccurateExponent(Operand<TfTensor> y) {
    return reduceAll("Max", y) <= ACCURATE_EXPONENT && reduceAll("Min", y) >= -ACCURATE_EXPONENT;
  }

  private static TFE_TensorHandle broadcastable(Steps s, Operand<TfTensor> x, Shape result) {
    // Binary ops broadcast over five axes at most.
    boolean direct = result.rank() <= Movement.MAX_BROADCAST_RANK || x.shape().equals(result);
    return direct ? input(x) : Movement.tile(s, x, result);
  }

  /** TensorFlow has only the natural logarithm. */
  private static TFE_TensorHandle logarithm(Steps s, int base, TFE_TensorHandle x, DType dtype) {
    var natural = s.op("Log", s.cast(x, FLOAT64));
    return s.cast(s.op("RealDiv", natural, s.scalar(FLOAT64, Math.log(base))), dtype);
  }

  /** FloorDiv floors the rounded quotient, so that 1 over 0.1 gives 10 and not 9. */
  private static TFE_TensorHandle floorDiv(
      Steps s, TFE_TensorHandle a, TFE_TensorHandle b, DType dtype) {
    var zero = s.scalar(dtype, 0);
    var rest = s.op("Mod", a, b);
    var opposite = s.op("Less", s.op("Mul", s.op("Sign", rest), s.op("Sign", b)), zero);
    var nearlyWhole =
        s.op("Sub", s.op("RealDiv", s.op("Sub", a, rest), b), s.cast(opposite, dtype));
    var below = s.op("Floor", nearlyWhole);
    var roundsUp = s.op("Greater", s.op("Sub", nearlyWhole, below), s.scalar(dtype, 0.5));
    var whole = s.op("AddV2", below, s.cast(roundsUp, dtype));
    var quotient = s.op("RealDiv", a, b);
    var signed = s.select(s.op("Equal", whole, zero), s.op("Mul", quotient, zero), whole);
    return s.select(s.op("Equal", b, zero), quotient, signed);
  }

  /** FloorMod gives a zero the dividend's sign. */
  private static TFE_TensorHandle mod(Steps s, TFE_TensorHandle a, TFE_TensorHandle b) {
    return s.op("Mul", s.op("Abs", s.op("FloorMod", a, b)), s.op("Sign", b));
  }

  /** Cast leaves NaN, and floats out of range, to the processor. */
  private static TFE_TensorHandle saturate(Steps s, TFE_TensorHandle x, DType from, DType to) {
    long min = to.lowestInteger();
    var number = s.select(s.op("IsNan", x), s.scalar(from, 0), x);
    var truncated = s.cast(s.op("Maximum", number, s.scalar(from, min)), to);
    var tooLarge = s.op("GreaterEqual", x, s.scalar(from, -(double) min));
    return s.select(tooLarge, s.scalar(to, ~min), truncated);
  }
}

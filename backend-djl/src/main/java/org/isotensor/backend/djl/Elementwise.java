package org.isotensor.backend.djl;

import static ai.djl.pytorch.jni.JniUtils.abs;
import static ai.djl.pytorch.jni.JniUtils.add;
import static ai.djl.pytorch.jni.JniUtils.div;
import static ai.djl.pytorch.jni.JniUtils.eq;
import static ai.djl.pytorch.jni.JniUtils.exp;
import static ai.djl.pytorch.jni.JniUtils.floor;
import static ai.djl.pytorch.jni.JniUtils.gt;
import static ai.djl.pytorch.jni.JniUtils.isNaN;
import static ai.djl.pytorch.jni.JniUtils.mul;
import static ai.djl.pytorch.jni.JniUtils.remainder;
import static ai.djl.pytorch.jni.JniUtils.sign;
import static ai.djl.pytorch.jni.JniUtils.sub;
import static org.isotensor.DType.BOOL;
import static org.isotensor.DType.FLOAT64;
import static org.isotensor.DType.INT32;
import static org.isotensor.DType.INT64;
import static org.isotensor.backend.djl.DjlTensor.input;

import ai.djl.pytorch.engine.PtNDArray;
import ai.djl.pytorch.jni.JniUtils;
import java.util.List;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.spi.BinaryOp;
import org.isotensor.spi.Comparison;
import org.isotensor.spi.ElementFunction;
import org.isotensor.spi.Operand;
import org.isotensor.spi.UnaryOp;
import org.jspecify.annotations.Nullable;

/** Functions of single elements. */
interface Elementwise extends DjlKernels {
  @Override
  default DjlTensor constant(DType dtype, Shape shape, Number value) {
    return compute(dtype, s -> s.full(dtype, value, shape.toLongArray()));
  }

  @Override
  default DjlTensor unary(UnaryOp op, Operand<DjlTensor> operand) {
    DType dtype = operand.dtype();
    PtNDArray x = input(operand);
    return compute(
        dtype,
        s ->
            switch (op) {
              case NOT -> JniUtils.logicalNot(x);
              case NEG -> JniUtils.neg(x);
              case ABS -> abs(x);
              // The sign of NaN is 0.
              case SIGN -> dtype.isFloat() ? JniUtils.where(isNaN(x), x, sign(x)) : sign(x);
              case SQUARE -> mul(x, x);
              case SQRT -> JniUtils.sqrt(x);
              case EXP -> exp(x);
              case LOG -> JniUtils.log(x);
              case LOG10 -> JniUtils.log10(x);
              case LOG1P -> log1p(s, x, dtype);
              case FLOOR -> floor(x);
              case CEIL -> JniUtils.ceil(x);
              case ROUND -> JniUtils.round(x);
              case SIN -> JniUtils.sin(x);
              case COS -> JniUtils.cos(x);
              case TAN -> JniUtils.tan(x);
              case ASIN -> JniUtils.asin(x);
              case ACOS -> JniUtils.acos(x);
              case ATAN -> JniUtils.atan(x);
              case SINH -> mendOverflow(s, x, JniUtils.sinh(x), dtype);
              case COSH -> mendOverflow(s, x, JniUtils.cosh(x), dtype);
              case TANH -> JniUtils.tanh(x);
              case ERF -> JniUtils.erf(x);
              case SIGMOID -> JniUtils.sigmoid(x);
              case SOFTPLUS -> dtype == FLOAT64 ? softplus64(s, x) : JniUtils.softPlus(x);
              case RELU -> JniUtils.relu(x);
            });
  }

  @Override
  default @Nullable DjlTensor binary(
      BinaryOp op, Operand<DjlTensor> left, Operand<DjlTensor> right, Shape result) {
    DType dtype = left.dtype();
    // DJL divides only in floating point, which cannot hold an int64.
    if (op == BinaryOp.FLOOR_DIV && dtype == INT64) {
      return null;
    }
    PtNDArray a = input(left);
    PtNDArray b = input(right);
    return attempt(
        dtype,
        s ->
            switch (op) {
              case ADD -> add(a, b);
              case SUB -> sub(a, b);
              case MUL -> mul(a, b);
              case DIV -> div(a, b);
              case FLOOR_DIV ->
                  dtype == INT32
                      ? Steps.cast(
                          floor(div(Steps.cast(a, FLOAT64), Steps.cast(b, FLOAT64))), INT32)
                      : floorDiv(s, a, b, dtype);
              case MOD -> dtype.isFloat() ? mod(a, b) : remainder(a, b);
              case POW -> JniUtils.pow(a, b);
              case MAXIMUM -> JniUtils.max(a, b);
              case MINIMUM -> JniUtils.min(a, b);
              case AND -> JniUtils.logicalAnd(a, b);
              case OR -> JniUtils.logicalOr(a, b);
            });
  }

  @Override
  default @Nullable DjlTensor elementwise(
      ElementFunction function, List<Operand<DjlTensor>> operands, Shape result) {
    DType dtype = operands.get(0).dtype();
    if (ScriptedFunctions.has(function.name())) {
      return attempt(dtype, s -> ScriptedFunctions.run(s, function.name(), operands));
    }
    PtNDArray x = input(operands.get(0));
    return switch (function.name()) {
      case "log2" -> compute(dtype, s -> JniUtils.log2(x));
      case "rsqrt" -> compute(dtype, s -> div(s.full(dtype, 1), JniUtils.sqrt(x)));
      case "atan2" -> compute(dtype, s -> JniUtils.atan2(x, input(operands.get(1))));
      default -> attempt(dtype, s -> Activations.run(s, function.name(), operands));
    };
  }

  @Override
  default DjlTensor compare(
      Comparison op, Operand<DjlTensor> a, Operand<DjlTensor> b, Shape result) {
    return compute(
        BOOL,
        s ->
            switch (op) {
              case EQ -> eq(input(a), input(b));
              case NE -> JniUtils.neq(input(a), input(b));
              case LT -> JniUtils.lt(input(a), input(b));
              case LE -> JniUtils.lte(input(a), input(b));
              case GT -> gt(input(a), input(b));
              case GE -> JniUtils.gte(input(a), input(b));
            });
  }

  @Override
  default DjlTensor where(
      Operand<DjlTensor> condition, Operand<DjlTensor> a, Operand<DjlTensor> b, Shape result) {
    return compute(a.dtype(), s -> JniUtils.where(input(condition), input(a), input(b)));
  }

  @Override
  default DjlTensor cast(Operand<DjlTensor> x, DType dtype) {
    return compute(
        dtype,
        s ->
            x.dtype().isFloat() && dtype.isInteger()
                ? saturate(s, input(x), x.dtype(), dtype)
                : Steps.cast(input(x), dtype));
  }

  /**
   * DJL has no log1p; scaling by x over the x that survived in 1 + x undoes that sum's rounding.
   */
  private static PtNDArray log1p(Steps s, PtNDArray x, DType dtype) {
    PtNDArray one = s.full(dtype, 1);
    PtNDArray sum = add(x, one);
    PtNDArray log = JniUtils.log(sum);
    PtNDArray scaled = mul(log, div(x, sub(sum, one)));
    return JniUtils.where(eq(sum, one), x, JniUtils.where(JniUtils.isInf(x), log, scaled));
  }

  /** Sinh and cosh overflow where exp does, although they are only half as large. */
  private static PtNDArray mendOverflow(Steps s, PtNDArray x, PtNDArray y, DType dtype) {
    PtNDArray half = s.full(dtype, 0.5);
    PtNDArray root = exp(mul(abs(x), half));
    return JniUtils.where(JniUtils.isInf(y), mul(mul(root, half), mul(root, sign(y))), y);
  }

  /** Softplus returns x itself above 20, which only float32 cannot tell from the truth. */
  private static PtNDArray softplus64(Steps s, PtNDArray x) {
    PtNDArray large = add(x, exp(JniUtils.neg(x)));
    return JniUtils.where(gt(x, s.full(FLOAT64, 20)), large, JniUtils.softPlus(x));
  }

  /** The remainder is NaN where the quotient overflows, and as a zero has the dividend's sign. */
  private static @Nullable PtNDArray mod(PtNDArray a, PtNDArray b) {
    PtNDArray rest = remainder(a, b);
    return JniUtils.any(isNaN(rest)).getBoolean() ? null : mul(abs(rest), sign(b));
  }

  /**
   * DJL has no floor division, and the floor of the rounded quotient makes 1 over 0.1 10, not 9.
   */
  private static @Nullable PtNDArray floorDiv(Steps s, PtNDArray a, PtNDArray b, DType dtype) {
    PtNDArray zero = s.full(dtype, 0);
    PtNDArray magnitude = mod(abs(a), abs(b));
    if (magnitude == null) {
      return null;
    }
    PtNDArray rest = mul(magnitude, sign(a));
    PtNDArray opposite = JniUtils.lt(mul(sign(rest), sign(b)), zero);
    PtNDArray nearlyWhole = sub(div(sub(a, rest), b), Steps.cast(opposite, dtype));
    PtNDArray below = floor(nearlyWhole);
    PtNDArray whole = add(below, gt(sub(nearlyWhole, below), s.full(dtype, 0.5)));
    return JniUtils.where(eq(whole, zero), mul(div(a, b), zero), whole);
  }

  /** A cast leaves NaN, and floats out of range, to the processor. */
  private static PtNDArray saturate(Steps s, PtNDArray x, DType from, DType to) {
    long min = to.lowestInteger();
    PtNDArray number = JniUtils.where(isNaN(x), s.full(from, 0), x);
    PtNDArray truncated = Steps.cast(JniUtils.max(number, s.full(from, min)), to);
    return JniUtils.where(
        JniUtils.gte(x, s.full(from, -(double) min)), s.full(to, ~min), truncated);
  }
}

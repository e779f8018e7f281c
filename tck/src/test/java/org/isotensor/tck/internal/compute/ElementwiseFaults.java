package org.isotensor.tck.internal.compute;

import static org.isotensor.DType.BOOL;
import static org.isotensor.DType.FLOAT32;
import static org.isotensor.DType.FLOAT64;
import static org.isotensor.DType.INT32;
import static org.isotensor.DType.INT64;
import static org.isotensor.tck.Fault.fault;
import static org.isotensor.tck.WrongKernel.kernel;
import static org.isotensor.tck.internal.compute.Cases.INF;

import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import org.isotensor.DType;
import org.isotensor.spi.BinaryOp;
import org.isotensor.spi.Comparison;
import org.isotensor.spi.ElementFunction;
import org.isotensor.spi.Engine;
import org.isotensor.spi.Operand;
import org.isotensor.spi.UnaryOp;
import org.isotensor.tck.Fault;

/** Each engine here gets one element-wise function wrong, as a real engine does. */
public final class ElementwiseFaults {
  private ElementwiseFaults() {}

  public static List<Fault> all() {
    return List.of(
        fault(
            "6.6",
            "override that differs from its default",
            Faulty.withUnary(UnaryOp.SIGN, x -> x > 0 ? 1 : x < 0 ? -1 : 0),
            "sign",
            "against the default"),
        fault(
            "6.8",
            "subnormals taken for the smallest normal",
            Faulty.withUnary(UnaryOp.LOG, x -> Math.log(Math.max(x, Float.MIN_NORMAL))),
            "log",
            "or -Infinity"),
        fault(
            "7.1",
            "broadcasting that repeats the flat elements",
            kernel(BinaryOp.ADD, FLOAT32, c -> c.cycled(c.x()).add(c.cycled(c.y()))),
            "add",
            "first bad index"),
        fault(
            "7.2",
            "scalars that pass through float64",
            kernel(
                BinaryOp.ADD,
                INT64,
                c ->
                    c.x().add(c.y().shape().size() == 1 ? c.y().cast(FLOAT64).cast(INT64) : c.y())),
            "add",
            "int64",
            "first bad index"),
        fault(
            "7.3",
            "division by reciprocal",
            Faulty.withBinary(BinaryOp.DIV, FLOAT32, (a, b) -> a * (float) (1 / b)),
            "div",
            "first bad index"),
        fault(
            "7.3",
            "int64 through double",
            Faulty.withBinary(BinaryOp.ADD, INT64, Double::sum),
            "add",
            "int64",
            "first bad index"),
        fault(
            "7.4",
            "truncating floorDiv",
            Faulty.withBinary(BinaryOp.FLOOR_DIV, INT32, (a, b) -> a / b),
            "floorDiv",
            "expected -4, actual -3"),
        fault(
            "7.5",
            "floor of rounded quotient",
            Faulty.withBinary(BinaryOp.FLOOR_DIV, FLOAT64, (a, b) -> Math.floor(a / b)),
            "expected 9.0",
            "actual 10.0"),
        fault(
            "7.6",
            "pow with Java's special values",
            Faulty.withBinary(BinaryOp.POW, FLOAT64, Math::pow),
            "pow",
            "expected 1.0",
            "actual NaN"),
        fault(
            "7.7",
            "maximum that skips NaN",
            Faulty.withBinary(BinaryOp.MAXIMUM, FLOAT32, (a, b) -> a > b ? a : b),
            "maximum",
            "expected NaN"),
        fault(
            "7.8",
            "ge as the negation of lt",
            kernel(Comparison.GE, FLOAT32, c -> c.x().lt(c.y()).not()),
            "ge",
            "expected false, actual true"),
        fault(
            "7.9",
            "or as addition modulo 2",
            kernel(BinaryOp.OR, BOOL, c -> c.x().ne(c.y())),
            "or",
            "expected true, actual false"),
        fault("7.10", "where by multiplication", whereByMultiplication(), "where", "actual NaN"),
        fault(
            "8.1",
            "rounding halves away",
            Faulty.withUnary(UnaryOp.ROUND, x -> Math.copySign(Math.floor(Math.abs(x) + 0.5), x)),
            "round",
            "expected 0.0",
            "actual 1.0"),
        fault(
            "8.2",
            "overflowing softplus",
            Faulty.withUnary(UnaryOp.SOFTPLUS, x -> Math.log1p((float) Math.exp(x))),
            "softplus",
            "actual Infinity"),
        fault(
            "8.3",
            "exp that is ten ulp off",
            Faulty.withUnary(UnaryOp.EXP, x -> Math.exp(x) + 10 * Math.ulp((float) Math.exp(x))),
            "exp",
            "within"),
        fault(
            "8.3",
            "tanh that cancels near zero",
            Faulty.withUnary(UnaryOp.TANH, x -> 1 - 2 / (Math.exp(2 * x) + 1)),
            "tanh",
            "within"),
        fault(
            "8.4",
            "gelu by the tanh approximation",
            kernel(ElementFunction.of("gelu"), FLOAT32, c -> c.x().geluTanh()),
            "gelu",
            "within"),
        fault(
            "8.5",
            "cast of NaN to the smallest integer",
            CastOfNanToTheSmallestInteger::new,
            "cast(int32)",
            "expected 0, actual -2147483648"),
        fault(
            "12.6",
            "a square root of 12 bits",
            kernel(UnaryOp.SQRT, FLOAT32, c -> c.x().sqrt().mul(1 + 0x1p-12)),
            "l2Normalize",
            "within"),
        fault(
            "12.7",
            "a multiplication of 12 bits, for the scale",
            kernel(BinaryOp.MUL, FLOAT32, c -> c.x().mul(c.y()).mul(1 + 0x1p-12)),
            "layerNorm",
            "within"),
        fault(
            "7.11",
            "the inverse tangent of the quotient",
            kernel(ElementFunction.of("atan2"), FLOAT32, c -> c.x().div(c.y()).atan()),
            "atan2",
            "first bad index"),
        fault(
            "8.3",
            "expm1 as exp less one",
            kernel(ElementFunction.of("expm1"), FLOAT32, c -> c.x().exp().sub(1)),
            "expm1",
            "within"),
        fault(
            "8.3",
            "log2 as a quotient of logarithms",
            kernel(ElementFunction.of("log2"), FLOAT64, c -> c.x().log().div(Math.log(2))),
            "log2",
            "first bad index"),
        fault(
            "14.1",
            "a float64 cosine of 20 bits",
            kernel(UnaryOp.COS, FLOAT64, c -> c.x().cos().mul(1 + 0x1p-20)),
            "gradient for operand 0 of sin",
            "within"),
        fault(
            "14.3",
            "ge that fails at a tie",
            kernel(Comparison.GE, FLOAT32, c -> c.x().gt(c.y())),
            "of maximum",
            "expected 0.5",
            "actual 0.0"),
        fault(
            "14.8",
            "ne that fails for NaN",
            kernel(Comparison.NE, FLOAT32, c -> c.x().lt(c.y()).or(c.x().gt(c.y()))),
            "of max",
            "expected 1.0",
            "actual 0.0"),
        fault(
            "14.9",
            "a float64 sine that does not go with its cosine",
            kernel(UnaryOp.SIN, FLOAT64, c -> c.x().sin().mul(1 + 0x1p-12)),
            "second derivative",
            "within"),
        fault(
            "14.4",
            "sign of zero that spoils the kink of abs",
            Faulty.withUnary(UnaryOp.SIGN, x -> x < 0 ? -1 : 1),
            "gradient",
            "expected 0.0",
            "actual 1.0"),
        fault(
            "14.5",
            "pow as an exponential, which is NaN for 0 to the 0",
            kernel(BinaryOp.POW, FLOAT32, c -> c.x().abs().log().mul(c.y()).exp()),
            "of pow",
            "expected 0.0",
            "actual NaN"),
        fault(
            "14.6",
            "where by multiplication",
            whereByMultiplication(),
            "of where",
            "expected 0.0",
            "actual NaN"),
        fault(
            "14.7",
            "a cast from float64 through an integer",
            kernel("cast", FLOAT64, c -> c.x().cast(INT64).cast(c.argument(DType.class))),
            "gradient",
            "cast",
            "expected 3.0",
            "actual 2.0"));
  }

  private static final class CastOfNanToTheSmallestInteger extends Faulty {
    @Override
    public Block cast(Operand<Block> x, DType dtype) {
      IntToDoubleFunction value = x.handle()::value;
      return dtype == INT32 && x.dtype().isFloat()
          ? filled(
              dtype,
              x.shape(),
              i -> Double.isNaN(value.applyAsDouble(i)) ? -INF : value.applyAsDouble(i))
          : null;
    }
  }

  private static Supplier<Engine<?>> whereByMultiplication() {
    return kernel(
        "where",
        FLOAT32,
        c -> c.x().cast(FLOAT32).mul(c.y()).add(c.x().not().cast(FLOAT32).mul(c.z())));
  }
}

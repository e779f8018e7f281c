package org.isotensor.tck.internal.compute;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.DoublePredicate;
import java.util.function.UnaryOperator;
import org.isotensor.DType;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.compute.reference.Binary;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Dims;
import org.isotensor.tck.internal.compute.reference.Elementary;
import org.isotensor.tck.internal.compute.reference.Estimate;
import org.isotensor.tck.internal.compute.reference.Expected;
import org.isotensor.tck.internal.compute.reference.Movement;
import org.isotensor.tck.internal.compute.reference.SpecialFunctions;

/** The methods of section 23, each paired with its reference. */
public final class ElementaryOps {
  static final Op IS_NAN = test("isNaN", Tensor::isNaN, Double::isNaN);
  static final Op IS_INFINITE = test("isInfinite", Tensor::isInfinite, Double::isInfinite);
  static final Op IS_FINITE = test("isFinite", Tensor::isFinite, Double::isFinite);
  static final Op SIGN_BIT =
      test("signBit", Tensor::signBit, x -> Double.doubleToRawLongBits(x) < 0);
  static final Op XOR = Op.ofTwo("xor", Tensor::xor, Binary.NE::apply);

  static final Op RECIPROCAL =
      Op.of("reciprocal", Tensor::reciprocal, x -> Binary.DIV.apply(Dense.filled(x.dtype(), 1), x));
  public static final Op TRUNC = Op.of("trunc", Tensor::trunc, ElementaryOps::truncated);
  public static final Op COPY_SIGN =
      ofCells(
          "copySign", Tensor::copySign, (t, a, b) -> (a & Long.MAX_VALUE) | (b & Long.MIN_VALUE));
  public static final Op NEXT_AFTER =
      ofPairs(
              "nextAfter",
              Tensor::nextAfter,
              (a, b) ->
                  Expected.exact(
                      Dense.ofReals(
                          a.dtype(),
                          a.dims(),
                          i -> Elementary.nextAfter(a.dtype(), a.real(i), b.real(i)))))
          .unwidened();

  public static final Op ASINH = bounded("asinh", Tensor::asinh, Elementary::asinh);
  public static final Op ACOSH = bounded("acosh", Tensor::acosh, Elementary::acosh);
  public static final Op ATANH = bounded("atanh", Tensor::atanh, Elementary::atanh);
  public static final Op HYPOT = boundedPairs("hypot", Tensor::hypot, Elementary::hypot);
  public static final Op LOG_ADD_EXP =
      boundedPairs("logAddExp", Tensor::logAddExp, Elementary::logAddExp);

  public static final Op AND = ofCells("bitwiseAnd", Tensor::bitwiseAnd, (t, a, b) -> a & b);
  public static final Op OR = ofCells("bitwiseOr", Tensor::bitwiseOr, (t, a, b) -> a | b);
  public static final Op BITWISE_XOR =
      ofCells("bitwiseXor", Tensor::bitwiseXor, (t, a, b) -> a ^ b);
  public static final Op INVERT =
      Op.copying(
          "bitwiseInvert",
          Tensor::bitwiseInvert,
          x ->
              Dense.ofCells(
                  x.dtype(), x.dims(), i -> (x.dtype() == DType.BOOL ? 1 : -1) - x.cell(i)));
  public static final Op LEFT_SHIFT =
      ofCells("bitwiseLeftShift", Tensor::bitwiseLeftShift, Elementary::leftShift);
  public static final Op RIGHT_SHIFT =
      ofCells("bitwiseRightShift", Tensor::bitwiseRightShift, Elementary::rightShift);

  public static final Op LGAMMA = bounded("lgamma", Tensor::lgamma, SpecialFunctions::lgamma);
  public static final Op DIGAMMA = bounded("digamma", Tensor::digamma, SpecialFunctions::digamma);
  public static final Op ERFC = bounded("erfc", Tensor::erfc, SpecialFunctions::erfc);
  public static final Op ERF_INV = bounded("erfInv", Tensor::erfInv, SpecialFunctions::erfInv);

  @FunctionalInterface
  private interface OfReal {
    Estimate at(DType dtype, double x);
  }

  @FunctionalInterface
  private interface OfReals {
    Estimate at(DType dtype, double a, double b);
  }

  @FunctionalInterface
  private interface OfCells {
    long at(DType dtype, long a, long b);
  }

  private ElementaryOps() {}

  /** Returns a derivative of digamma, which nested tapes find. */
  public static Op polygamma(int order) {
    Op inner =
        bounded(
            "gradient",
            x -> derivativeOfDigamma(order, x),
            (dtype, x) -> SpecialFunctions.polygamma(order, dtype, x));
    return new Op(
        inner.name(),
        " of order " + order + " of digamma",
        LayerOps.scoped(inner.call()),
        inner.reference());
  }

  private static Tensor derivativeOfDigamma(int order, Tensor x) {
    if (order == 0) {
      return x.digamma();
    }
    try (Tape tape = x.backend().tape()) {
      tape.watch(x);
      Tensor ones = x.backend().constant(1, x.shape(), x.dtype());
      return tape.gradient(derivativeOfDigamma(order - 1, x), x, ones);
    }
  }

  /**
   * Returns the overload of an operation whose right operand is a {@code Double} or a {@code Long}.
   */
  static <N extends Number> Op withScalar(Op op, BiFunction<Tensor, N, Tensor> method, N scalar) {
    Op withScalar =
        Op.of(
                op.name(),
                x -> method.apply(x, scalar),
                x -> op.reference().apply(List.of(x, ElementwiseOps.like(x, scalar))))
            .given(scalar);
    return op.equals(NEXT_AFTER) ? withScalar.unwidened() : withScalar;
  }

  private static Expected truncated(Dense x) {
    return Expected.exact(
        x.dtype().isFloat()
            ? Dense.ofReals(x.dtype(), x.dims(), i -> Elementary.trunc(x.real(i)))
            : x);
  }

  private static Op test(String name, UnaryOperator<Tensor> call, DoublePredicate holds) {
    return Op.copying(name, call, x -> Dense.ofBooleans(x.dims(), i -> holds.test(x.real(i))));
  }

  private static Op bounded(String name, UnaryOperator<Tensor> call, OfReal reference) {
    return Op.of(
        name,
        call,
        x -> Expected.within(x.dtype(), x.dims(), i -> reference.at(x.dtype(), x.real(i))));
  }

  private static Op boundedPairs(String name, BinaryOperator<Tensor> call, OfReals reference) {
    return ofPairs(
        name,
        call,
        (a, b) ->
            Expected.within(
                a.dtype(), a.dims(), i -> reference.at(a.dtype(), a.real(i), b.real(i))));
  }

  /** Returns an operation on bits, of which an int32 keeps the low ones. */
  private static Op ofCells(String name, BinaryOperator<Tensor> call, OfCells reference) {
    return ofPairs(
        name,
        call,
        (a, b) -> {
          Dense y =
              Dense.ofCells(
                  a.dtype(), a.dims(), i -> reference.at(a.dtype(), a.cell(i), b.cell(i)));
          return Expected.copy(a.dtype().isFloat() ? y : y.cast(a.dtype()));
        });
  }

  /** Hands the reference operands of one shape. */
  private static Op ofPairs(
      String name, BinaryOperator<Tensor> call, BiFunction<Dense, Dense, Expected> reference) {
    return Op.ofTwo(
        name,
        call,
        (a, b) -> {
          int[] dims = Dims.broadcast(a.dims(), b.dims());
          return reference.apply(Movement.broadcastTo(a, dims), Movement.broadcastTo(b, dims));
        });
  }
}

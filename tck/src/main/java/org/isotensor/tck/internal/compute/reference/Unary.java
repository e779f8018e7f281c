package org.isotensor.tck.internal.compute.reference;

import java.util.Locale;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;
import org.apache.commons.numbers.gamma.Erf;
import org.isotensor.DType;
import org.isotensor.Tensor;
import org.jspecify.annotations.Nullable;

/**
 * The functions of one number, each with its method and its reference. Those that take integers are
 * exact.
 */
public enum Unary {
  NEG(Tensor::neg, x -> -x, n -> -n),
  ABS(Tensor::abs, Math::abs, n -> n < 0 ? -n : n),
  SIGN(Tensor::sign, Math::signum, Long::signum),
  SQUARE(Tensor::square, x -> x * x, n -> n * n),
  FLOOR(Tensor::floor, Math::floor, n -> n),
  CEIL(Tensor::ceil, Math::ceil, n -> n),
  ROUND(Tensor::round, Math::rint, n -> n),
  RELU(Tensor::relu, x -> Math.max(x, 0), n -> Math.max(n, 0)),
  SQRT(Tensor::sqrt, StrictMath::sqrt),
  RSQRT(Tensor::rsqrt, x -> 1 / StrictMath.sqrt(x)),
  EXP(Tensor::exp, StrictMath::exp),
  EXPM1(Tensor::expm1, StrictMath::expm1),
  LOG(Tensor::log, StrictMath::log),
  LOG2(Tensor::log2, Unary::log2),
  LOG10(Tensor::log10, StrictMath::log10),
  LOG1P(Tensor::log1p, StrictMath::log1p),
  SIN(Tensor::sin, StrictMath::sin),
  COS(Tensor::cos, StrictMath::cos),
  TAN(Tensor::tan, StrictMath::tan),
  ASIN(Tensor::asin, StrictMath::asin),
  ACOS(Tensor::acos, StrictMath::acos),
  ATAN(Tensor::atan, StrictMath::atan),
  SINH(Tensor::sinh, StrictMath::sinh),
  COSH(Tensor::cosh, StrictMath::cosh),
  TANH(Tensor::tanh, StrictMath::tanh),
  ERF(Tensor::erf, Erf::value),
  SIGMOID(Tensor::sigmoid, Activation::sigmoid),
  SOFTPLUS(Tensor::softplus, x -> Math.max(x, 0) + StrictMath.log1p(StrictMath.exp(-Math.abs(x))));

  static final int ULPS = 8;

  @SuppressWarnings("ImmutableEnumChecker") // A method reference.
  private final UnaryOperator<Tensor> method;

  @SuppressWarnings("ImmutableEnumChecker") // A pure function.
  private final DoubleUnaryOperator onReals;

  @SuppressWarnings("ImmutableEnumChecker") // A pure function.
  private final @Nullable LongUnaryOperator onIntegers;

  Unary(UnaryOperator<Tensor> method, DoubleUnaryOperator onReals) {
    this(method, onReals, null);
  }

  Unary(
      UnaryOperator<Tensor> method,
      DoubleUnaryOperator onReals,
      @Nullable LongUnaryOperator onIntegers) {
    this.method = method;
    this.onReals = onReals;
    this.onIntegers = onIntegers;
  }

  public Tensor call(Tensor x) {
    return method.apply(x);
  }

  public boolean isFiniteAt(double x) {
    return Double.isFinite(onReals.applyAsDouble(x));
  }

  public boolean isExact() {
    return onIntegers != null;
  }

  public Expected apply(Dense x) {
    DType dtype = x.dtype();
    LongUnaryOperator exact = onIntegers;
    if (exact == null) {
      int ulps = this == SQRT ? 1 : ULPS;
      return Expected.within(
          dtype, x.dims(), i -> withinUlps(ulps, dtype, onReals.applyAsDouble(x.real(i))));
    }
    Dense values =
        dtype.isFloat()
            ? Dense.ofReals(dtype, x.dims(), i -> onReals.applyAsDouble(x.real(i)))
            : Dense.ofIntegers(dtype, x.dims(), i -> exact.applyAsLong(x.cell(i)));
    return this == SIGN || this == RELU ? Expected.equal(values) : Expected.exact(values);
  }

  /** The quotient alone misses some whole numbers. */
  private static double log2(double x) {
    double quotient = StrictMath.log(x) / StrictMath.log(2);
    double whole = Math.rint(quotient);
    return Math.scalb(1.0, (int) whole) == x && x > 0 ? whole : quotient;
  }

  static Estimate withinUlps(int ulps, DType dtype, double value) {
    double ulp = Rounding.ulp(dtype, value);
    return new Estimate(value, Double.isFinite(ulp) ? ulps * ulp : 0);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}

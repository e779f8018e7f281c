package org.isotensor.tck.internal.compute.reference;

import java.util.Locale;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongUnaryOperator;
import org.apache.commons.numbers.gamma.Erf;
import org.isotensor.DType;
import org.jspecify.annotations.Nullable;

/** The functions of one number. Those that take integers are exact. */
public enum Unary {
  NEG(x -> -x, n -> -n),
  ABS(Math::abs, n -> n < 0 ? -n : n),
  SIGN(Math::signum, Long::signum),
  SQUARE(x -> x * x, n -> n * n),
  FLOOR(Math::floor, n -> n),
  CEIL(Math::ceil, n -> n),
  ROUND(Math::rint, n -> n),
  RELU(x -> Math.max(x, 0), n -> Math.max(n, 0)),
  SQRT(StrictMath::sqrt),
  EXP(StrictMath::exp),
  LOG(StrictMath::log),
  LOG10(StrictMath::log10),
  LOG1P(StrictMath::log1p),
  SIN(StrictMath::sin),
  COS(StrictMath::cos),
  TAN(StrictMath::tan),
  ASIN(StrictMath::asin),
  ACOS(StrictMath::acos),
  ATAN(StrictMath::atan),
  SINH(StrictMath::sinh),
  COSH(StrictMath::cosh),
  TANH(StrictMath::tanh),
  ERF(Erf::value),
  SIGMOID(x -> StrictMath.exp(Math.min(x, 0)) / (1 + StrictMath.exp(-Math.abs(x)))),
  SOFTPLUS(x -> Math.max(x, 0) + StrictMath.log1p(StrictMath.exp(-Math.abs(x))));

  static final int ULPS = 8;

  @SuppressWarnings("ImmutableEnumChecker") // A pure function.
  private final DoubleUnaryOperator onReals;

  @SuppressWarnings("ImmutableEnumChecker") // A pure function.
  private final @Nullable LongUnaryOperator onIntegers;

  Unary(DoubleUnaryOperator onReals) {
    this(onReals, null);
  }

  Unary(DoubleUnaryOperator onReals, @Nullable LongUnaryOperator onIntegers) {
    this.onReals = onReals;
    this.onIntegers = onIntegers;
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

  static Estimate withinUlps(int ulps, DType dtype, double value) {
    double ulp = Rounding.ulp(dtype, value);
    return new Estimate(value, Double.isFinite(ulp) ? ulps * ulp : 0);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}

package org.isotensor.tck.internal.compute.reference;

import java.math.BigInteger;
import java.util.Locale;
import java.util.function.BinaryOperator;
import org.isotensor.DType;
import org.isotensor.Tensor;

/** The functions of two numbers. */
public enum Binary {
  ADD(Tensor::add),
  SUB(Tensor::sub),
  MUL(Tensor::mul),
  DIV(Tensor::div),
  FLOOR_DIV(Tensor::floorDiv),
  MOD(Tensor::mod),
  POW(Tensor::pow),
  ATAN2(Tensor::atan2),
  MAXIMUM(Tensor::maximum),
  MINIMUM(Tensor::minimum),
  EQ(Tensor::eq),
  NE(Tensor::ne),
  LT(Tensor::lt),
  LE(Tensor::le),
  GT(Tensor::gt),
  GE(Tensor::ge),
  AND(Tensor::and),
  OR(Tensor::or);

  private static final BigInteger WRAP = BigInteger.ONE.shiftLeft(Long.SIZE);

  @SuppressWarnings("ImmutableEnumChecker") // A method reference.
  private final BinaryOperator<Tensor> method;

  Binary(BinaryOperator<Tensor> method) {
    this.method = method;
  }

  public Tensor call(Tensor a, Tensor b) {
    return method.apply(a, b);
  }

  public boolean isComparison() {
    return compareTo(EQ) >= 0 && compareTo(GE) <= 0;
  }

  public boolean takes(DType dtype) {
    return switch (this) {
      case ADD, SUB, MUL, FLOOR_DIV, MOD, POW -> dtype != DType.BOOL;
      case DIV, ATAN2 -> dtype.isFloat();
      case AND, OR -> dtype == DType.BOOL;
      default -> true;
    };
  }

  public Expected apply(Dense left, Dense right) {
    int[] dims = Dims.broadcast(left.dims(), right.dims());
    Dense a = Movement.broadcastTo(left, dims);
    Dense b = Movement.broadcastTo(right, dims);
    DType dtype = a.dtype();
    if (isComparison()) {
      return Expected.exact(Dense.ofBooleans(dims, i -> holds(a, b, i)));
    }
    if (!dtype.isFloat()) {
      return Expected.exact(Dense.ofIntegers(dtype, dims, i -> onIntegers(a.cell(i), b.cell(i))));
    }
    if (this == POW || this == ATAN2 || this == FLOOR_DIV) {
      return Expected.within(dtype, dims, i -> estimate(dtype, onReals(a.real(i), b.real(i))));
    }
    // float64 has more than twice float32's digits, so rounding twice gives the correct result.
    Dense values = Dense.ofReals(dtype, dims, i -> onReals(a.real(i), b.real(i)));
    return compareTo(DIV) <= 0 ? Expected.exact(values) : Expected.equal(values);
  }

  private Estimate estimate(DType dtype, double value) {
    return this != FLOOR_DIV
        ? Unary.withinUlps(Unary.ULPS, dtype, value)
        : new Estimate(value, Math.floor(8 * Rounding.unit(dtype) * Math.abs(value)));
  }

  private boolean holds(Dense a, Dense b, int i) {
    boolean floats = a.dtype().isFloat();
    boolean less = floats ? a.real(i) < b.real(i) : a.cell(i) < b.cell(i);
    boolean greater = floats ? a.real(i) > b.real(i) : a.cell(i) > b.cell(i);
    boolean equal = floats ? a.real(i) == b.real(i) : a.cell(i) == b.cell(i);
    return switch (this) {
      case EQ -> equal;
      case NE -> !equal;
      case LT -> less;
      case LE -> less || equal;
      case GT -> greater;
      case GE -> greater || equal;
      default -> throw new IllegalStateException(this + " is no comparison");
    };
  }

  private long onIntegers(long a, long b) {
    return switch (this) {
      case ADD -> a + b;
      case SUB -> a - b;
      case MUL -> a * b;
      case FLOOR_DIV -> Math.floorDiv(a, b);
      case MOD -> Math.floorMod(a, b);
      case POW -> BigInteger.valueOf(a).modPow(BigInteger.valueOf(b), WRAP).longValue();
      case MAXIMUM, OR -> Math.max(a, b);
      case MINIMUM, AND -> Math.min(a, b);
      default -> throw new IllegalStateException(this + " gives no integers");
    };
  }

  private double onReals(double a, double b) {
    return switch (this) {
      case ADD -> a + b;
      case SUB -> a - b;
      case MUL -> a * b;
      case DIV -> a / b;
      case FLOOR_DIV -> floorDiv(a, b);
      case MOD -> signsDiffer(a % b, b) ? a % b + b : a % b;
      case POW -> a == 1 || (a == -1 && Double.isInfinite(b)) ? 1 : StrictMath.pow(a, b);
      case ATAN2 -> StrictMath.atan2(a, b);
      case MAXIMUM -> Math.max(a, b);
      case MINIMUM -> Math.min(a, b);
      default -> throw new IllegalStateException(this + " gives no floats");
    };
  }

  private static double floorDiv(double a, double b) {
    if (b == 0) {
      return a / b;
    }
    double truncated = Math.rint((a - a % b) / b);
    double floor = signsDiffer(a % b, b) ? truncated - 1 : truncated;
    return floor == 0 ? Math.copySign(0, a / b) : floor;
  }

  private static boolean signsDiffer(double remainder, double divisor) {
    return remainder != 0 && (remainder < 0) != (divisor < 0);
  }

  @Override
  public String toString() {
    return this == FLOOR_DIV ? "floorDiv" : name().toLowerCase(Locale.ROOT);
  }
}

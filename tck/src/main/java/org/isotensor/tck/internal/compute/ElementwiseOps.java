package org.isotensor.tck.internal.compute;

import java.util.List;
import java.util.function.BiFunction;
import org.isotensor.DType;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.compute.reference.Activation;
import org.isotensor.tck.internal.compute.reference.Binary;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Expected;
import org.isotensor.tck.internal.compute.reference.Movement;
import org.isotensor.tck.internal.compute.reference.Unary;

/** The element-wise methods of {@link Tensor}, each paired with its reference. */
public final class ElementwiseOps {
  public static final Op NOT =
      Op.of("not", Tensor::not, x -> Binary.EQ.apply(x, Dense.filled(x.dtype(), 0)));
  public static final Op GELU = Op.of("gelu", Tensor::gelu, Activation::gelu);
  public static final Op WHERE =
      new Op(
          "where",
          "",
          t -> t.get(0).where(t.get(1), t.get(2)),
          x -> Expected.copy(Movement.where(x.get(0), x.get(1), x.get(2))));
  public static final Op CLIP =
      new Op(
          "clip",
          "",
          t -> t.get(0).clip(t.get(1), t.get(2)),
          x -> clipped(x.get(0), x.get(1), x.get(2)));

  private ElementwiseOps() {}

  /** The overloads of a binary method that take a scalar. */
  private record Overloads(
      BiFunction<Tensor, Double, Tensor> real, BiFunction<Tensor, Long, Tensor> integer) {}

  public static Op of(Unary function) {
    return Op.of(function.toString(), function::call, function::apply);
  }

  public static Op of(Binary function) {
    return Op.ofTwo(function.toString(), function::call, function::apply);
  }

  /** Returns the overload whose right operand is this {@code Double} or {@code Long}. */
  public static Op withScalar(Binary function, Number scalar) {
    Overloads methods = overloads(function);
    Op op =
        Op.of(
                function.toString(),
                x ->
                    scalar instanceof Long whole
                        ? methods.integer().apply(x, whole)
                        : methods.real().apply(x, scalar.doubleValue()),
                x -> function.apply(x, like(x, scalar)))
            .given(scalar);
    return function.isComparison() ? op.unwidened() : op;
  }

  /** Puts the scalar on the left: through {@code rsub}, {@code rdiv} or {@code scalarLike}. */
  public static Op afterScalar(Number scalar, Binary function) {
    Op op =
        Op.of(
                function.toString(),
                x -> callReversed(scalar, function, x),
                x -> of(function).expected(List.of(like(x, scalar), x)))
            .given(scalar + " on the left");
    return function == Binary.SUB || function == Binary.DIV ? op : op.unwidened();
  }

  private static Tensor callReversed(Number scalar, Binary function, Tensor x) {
    double real = scalar.doubleValue();
    if (function == Binary.SUB) {
      return scalar instanceof Long whole ? x.rsub(whole.longValue()) : x.rsub(real);
    }
    if (function == Binary.DIV) {
      return scalar instanceof Long whole ? x.rdiv(whole.longValue()) : x.rdiv(real);
    }
    try (Tensor left =
        scalar instanceof Long whole ? x.scalarLike(whole.longValue()) : x.scalarLike(real)) {
      return function.call(left, x);
    }
  }

  /** Returns {@code where} of a condition and one tensor, with a scalar on the other side. */
  public static Op whereWithScalar(Number scalar, boolean scalarIfTrue) {
    double real = scalar.doubleValue();
    long whole = scalar.longValue();
    boolean isLong = scalar instanceof Long;
    return scalarIfTrue
        ? Op.ofTwo(
                "where",
                (c, x) -> isLong ? c.where(whole, x) : c.where(real, x),
                (c, x) -> Expected.copy(Movement.where(c, like(x, scalar), x)))
            .given(scalar, "x")
        : Op.ofTwo(
                "where",
                (c, x) -> isLong ? c.where(x, whole) : c.where(x, real),
                (c, x) -> Expected.copy(Movement.where(c, x, like(x, scalar))))
            .given("x", scalar);
  }

  public static Op clip(double min, double max) {
    return Op.of("clip", x -> x.clip(min, max), x -> clipped(x, like(x, min), like(x, max)))
        .given(min, max);
  }

  public static Op clip(long min, long max) {
    return Op.of("clip", x -> x.clip(min, max), x -> clipped(x, like(x, min), like(x, max)))
        .given(min, max);
  }

  public static Op cast(DType target) {
    return Op.of("cast", x -> x.cast(target), x -> Expected.exact(x.cast(target)))
        .given(target)
        .unwidened();
  }

  /** Returns a {@code Double} or {@code Long} as a scalar of the dtype of {@code x}. */
  static Dense like(Dense x, Number scalar) {
    return scalar instanceof Long whole
        ? Dense.integers(x.dtype(), whole).reshape()
        : Dense.filled(x.dtype(), scalar.doubleValue());
  }

  private static Expected clipped(Dense x, Dense min, Dense max) {
    return Binary.MINIMUM.apply(Binary.MAXIMUM.apply(x, min).values(), max);
  }

  private static Overloads overloads(Binary function) {
    return switch (function) {
      case ADD -> new Overloads(Tensor::add, Tensor::add);
      case SUB -> new Overloads(Tensor::sub, Tensor::sub);
      case MUL -> new Overloads(Tensor::mul, Tensor::mul);
      case DIV -> new Overloads(Tensor::div, Tensor::div);
      case FLOOR_DIV -> new Overloads(Tensor::floorDiv, Tensor::floorDiv);
      case MOD -> new Overloads(Tensor::mod, Tensor::mod);
      case POW -> new Overloads(Tensor::pow, Tensor::pow);
      case ATAN2 -> new Overloads(Tensor::atan2, (x, s) -> x.atan2(s.doubleValue()));
      case MAXIMUM -> new Overloads(Tensor::maximum, Tensor::maximum);
      case MINIMUM -> new Overloads(Tensor::minimum, Tensor::minimum);
      case EQ -> new Overloads(Tensor::eq, Tensor::eq);
      case NE -> new Overloads(Tensor::ne, Tensor::ne);
      case LT -> new Overloads(Tensor::lt, Tensor::lt);
      case LE -> new Overloads(Tensor::le, Tensor::le);
      case GT -> new Overloads(Tensor::gt, Tensor::gt);
      case GE -> new Overloads(Tensor::ge, Tensor::ge);
      case AND -> new Overloads((x, s) -> x.and(s != 0), (x, s) -> x.and(s != 0));
      case OR -> new Overloads((x, s) -> x.or(s != 0), (x, s) -> x.or(s != 0));
    };
  }
}

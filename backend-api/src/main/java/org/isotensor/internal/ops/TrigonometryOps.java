package org.isotensor.internal.ops;

import static org.isotensor.internal.shape.DTypeSet.FLOATS;

import org.isotensor.Tensor;
import org.isotensor.internal.runtime.Value;
import org.isotensor.spi.UnaryOp;

/**
 * The circular and hyperbolic functions, their inverses, and polar coordinates. {@code g} is the
 * gradient of the result {@code y}.
 */
public interface TrigonometryOps extends Tensor {
  Unary SIN = Unary.of(UnaryOp.SIN, FLOATS).gradientByOperand((g, x) -> g.mul(x.cos()));

  @Override
  default Tensor sin() {
    return SIN.apply(this);
  }

  Unary COS = Unary.of(UnaryOp.COS, FLOATS).gradientByOperand((g, x) -> g.mul(x.sin()).neg());

  @Override
  default Tensor cos() {
    return COS.apply(this);
  }

  Unary TAN = Unary.of(UnaryOp.TAN, FLOATS).gradientByResult((g, y) -> g.mul(y.square().add(1)));

  @Override
  default Tensor tan() {
    return TAN.apply(this);
  }

  Unary ASIN =
      Unary.of(UnaryOp.ASIN, FLOATS).gradientByOperand((g, x) -> g.div(oneMinusSquare(x).sqrt()));

  @Override
  default Tensor asin() {
    return ASIN.apply(this);
  }

  Unary ACOS =
      Unary.of(UnaryOp.ACOS, FLOATS)
          .gradientByOperand((g, x) -> g.div(oneMinusSquare(x).sqrt()).neg());

  @Override
  default Tensor acos() {
    return ACOS.apply(this);
  }

  Unary ATAN = Unary.of(UnaryOp.ATAN, FLOATS).gradientByOperand((g, x) -> g.div(x.square().add(1)));

  @Override
  default Tensor atan() {
    return ATAN.apply(this);
  }

  Unary SINH = Unary.of(UnaryOp.SINH, FLOATS).gradientByOperand((g, x) -> g.mul(x.cosh()));

  @Override
  default Tensor sinh() {
    return SINH.apply(this);
  }

  Unary COSH = Unary.of(UnaryOp.COSH, FLOATS).gradientByOperand((g, x) -> g.mul(x.sinh()));

  @Override
  default Tensor cosh() {
    return COSH.apply(this);
  }

  Slope TANH_SLOPE = Slope.of("tanhGradient", (g, y) -> g.mul(oneMinusSquare(y))).ofResult();

  Unary TANH = Unary.of(UnaryOp.TANH, FLOATS).gradientByResult(TANH_SLOPE::apply);

  @Override
  default Tensor tanh() {
    return TANH.apply(this);
  }

  Unary ASINH = Unary.named("asinh", FLOATS).gradientByOperand((g, x) -> g.div(x.hypot(1)));

  @Override
  default Tensor asinh() {
    return ASINH.apply(this);
  }

  // Two roots, since the product under one could overflow.
  Unary ACOSH =
      Unary.named("acosh", FLOATS)
          .gradientByOperand((g, x) -> g.div(x.sub(1).sqrt().mul(x.add(1).sqrt())));

  @Override
  default Tensor acosh() {
    return ACOSH.apply(this);
  }

  Unary ATANH = Unary.named("atanh", FLOATS).gradientByOperand((g, x) -> g.div(oneMinusSquare(x)));

  @Override
  default Tensor atanh() {
    return ATANH.apply(this);
  }

  /** Factored, since {@code 1 - x * x} cancels near 1. */
  private static Tensor oneMinusSquare(Tensor x) {
    return x.rsub(1).mul(x.add(1));
  }

  Binary ATAN2 =
      Binary.named("atan2", FLOATS)
          .gradient(
              (y, a, b) ->
                  y.derive(a, a, b, (g, p, q) -> g.mul(overSquaredRadius(q, p)))
                      .derive(b, a, b, (g, p, q) -> g.mul(overSquaredRadius(p, q)).neg()));

  @Override
  default Tensor atan2(Tensor other) {
    return ATAN2.apply(this, other);
  }

  @Override
  default Tensor atan2(double other) {
    return ATAN2.apply(this, other);
  }

  /** Returns {@code a / (a * a + b * b)}, scaled so that no square overflows; 0 at the origin. */
  private static Tensor overSquaredRadius(Tensor a, Tensor b) {
    Tensor largest = a.stopGradient().abs().maximum(b.stopGradient().abs());
    Tensor isOrigin = largest.eq(0);
    Tensor scale = isOrigin.where(1, largest);
    Tensor first = isOrigin.where(0, a.div(scale));
    return first.div(isOrigin.where(1, first.square().add(b.div(scale).square()))).div(scale);
  }

  Binary HYPOT = Binary.named("hypot", FLOATS).gradient(TrigonometryOps::deriveHypot);

  @Override
  default Tensor hypot(Tensor other) {
    return HYPOT.apply(this, other);
  }

  @Override
  default Tensor hypot(double other) {
    return HYPOT.apply(this, other);
  }

  /** A radius that was rounded to 16 bits is computed again. */
  private static void deriveHypot(Value y, Value a, Value b) {
    if (y.isNarrow()) {
      y.derive(a, a, b, (g, p, q) -> shareOfSide(g, p, p.hypot(q)))
          .derive(b, a, b, (g, p, q) -> shareOfSide(g, q, p.hypot(q)));
    } else {
      y.derive(a, a, y, TrigonometryOps::shareOfSide).derive(b, b, y, TrigonometryOps::shareOfSide);
    }
  }

  private static Tensor shareOfSide(Tensor g, Tensor side, Tensor radius) {
    Tensor isOrigin = radius.eq(0);
    return g.mul(isOrigin.where(0, side).div(isOrigin.where(1, radius)));
  }
}

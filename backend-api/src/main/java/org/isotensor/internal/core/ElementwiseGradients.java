package org.isotensor.internal.core;

import org.isotensor.spi.BinaryOp;
import org.isotensor.spi.UnaryOp;

/** The derivatives of the element-wise functions; {@code g} is the gradient of the result. */
final class ElementwiseGradients {
  private static final double LN_10 = 2.302585092994046;
  private static final double TWO_OVER_ROOT_PI = 1.1283791670955126;

  private ElementwiseGradients() {}

  static void unary(Derivation d, UnaryOp function, CoreTensor input, CoreTensor result) {
    switch (function) {
      case NEG -> d.from(input, g -> g.neg());
      case ABS -> d.from(input, input, (g, x) -> g.mul(x.sign()));
      case SQUARE -> d.from(input, input, (g, x) -> g.mul(x.add(x)));
      case SQRT -> d.from(input, result, (g, y) -> g.div(y.add(y)));
      case EXP -> d.from(input, result, (g, y) -> g.mul(y));
      case LOG -> d.from(input, input, (g, x) -> g.div(x));
      case LOG10 -> d.from(input, input, (g, x) -> g.div(x.mul(LN_10)));
      case LOG1P -> d.from(input, input, (g, x) -> g.div(x.add(1)));
      case SIN -> d.from(input, input, (g, x) -> g.mul(x.cos()));
      case COS -> d.from(input, input, (g, x) -> g.mul(x.sin()).neg());
      case TAN -> d.from(input, result, (g, y) -> g.mul(y.square().add(1)));
      case ASIN -> d.from(input, input, (g, x) -> g.div(oneMinusSquare(x).sqrt()));
      case ACOS -> d.from(input, input, (g, x) -> g.div(oneMinusSquare(x).sqrt()).neg());
      case ATAN -> d.from(input, input, (g, x) -> g.div(x.square().add(1)));
      case SINH -> d.from(input, input, (g, x) -> g.mul(x.cosh()));
      case COSH -> d.from(input, input, (g, x) -> g.mul(x.sinh()));
      case TANH -> d.from(input, result, (g, y) -> g.mul(oneMinusSquare(y)));
      case ERF ->
          d.from(input, input, (g, x) -> g.mul(x.square().neg().exp().mul(TWO_OVER_ROOT_PI)));
      case SIGMOID -> d.from(input, result, (g, y) -> g.mul(y.mul(y.rsub(1))));
      case SOFTPLUS -> d.from(input, input, (g, x) -> g.mul(x.sigmoid()));
      case RELU -> d.from(input, result, (g, y) -> y.gt(0).where(g, 0));
      case SIGN, FLOOR, CEIL, ROUND, NOT -> {} // Flat wherever they are continuous.
    }
  }

  static void binary(Derivation d, BinaryOp function, CoreTensor left, CoreTensor right) {
    switch (function) {
      case ADD -> {
        d.from(left, g -> g);
        d.from(right, g -> g);
      }
      case SUB -> {
        d.from(left, g -> g);
        d.from(right, g -> g.neg());
      }
      case MUL -> {
        d.from(left, right, (g, b) -> g.mul(b));
        d.from(right, left, (g, a) -> g.mul(a));
      }
      case DIV -> {
        d.from(left, right, (g, b) -> g.div(b));
        d.from(right, left, right, (g, a, b) -> g.mul(a.div(b)).div(b.neg()));
      }
      case MOD -> {
        d.from(left, g -> g);
        d.from(right, left, right, (g, a, b) -> g.mul(a.floorDiv(b)).neg());
      }
      case POW -> {
        // Where the formulas give 0 * inf, the power is constant in that operand.
        d.from(left, left, right, (g, a, b) -> g.mul(b.eq(0).where(0, b.mul(a.pow(b.sub(1))))));
        d.from(right, left, right, (g, a, b) -> g.mul(a.eq(0).where(0, a.pow(b).mul(a.log()))));
      }
      case MAXIMUM -> {
        d.from(left, left, right, (g, a, b) -> shareOfLarger(g, a, b));
        d.from(right, right, left, (g, b, a) -> shareOfLarger(g, b, a));
      }
      case MINIMUM -> {
        d.from(left, left, right, (g, a, b) -> shareOfLarger(g, b, a));
        d.from(right, right, left, (g, b, a) -> shareOfLarger(g, a, b));
      }
      case FLOOR_DIV, AND, OR -> {} // Flat wherever they are continuous.
    }
  }

  /** All of {@code g} where {@code first} is larger, half of it at a tie, and else none. */
  private static CoreTensor shareOfLarger(CoreTensor g, CoreTensor first, CoreTensor second) {
    return first.gt(second).where(g, first.eq(second).where(g.mul(0.5), 0));
  }

  /** Factored, since {@code 1 - x * x} cancels near 1. */
  private static CoreTensor oneMinusSquare(CoreTensor x) {
    return x.rsub(1).mul(x.add(1));
  }
}

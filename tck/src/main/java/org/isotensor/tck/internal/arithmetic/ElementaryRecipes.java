package org.isotensor.tck.internal.arithmetic;

import static org.isotensor.DType.BOOL;
import static org.isotensor.tck.internal.arithmetic.Functions.sign;

import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoublePredicate;
import java.util.function.DoubleUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.isotensor.DType;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.compute.reference.Elementary;

/** The recipes of docs/arrays/elements.md. */
final class ElementaryRecipes {
  /** Gives an operand's share from the gradient g of the result y. */
  @FunctionalInterface
  private interface Share {
    Plain of(Plain g, Plain x, Plain y);
  }

  private ElementaryRecipes() {}

  static Stream<Recipe> all() {
    return Stream.of(
            kinds(), ofOne(), ofTwo(), BasicRecipes.inEachDType(ElementaryRecipes::nextAfter))
        .flatMap(some -> some);
  }

  private static Stream<Recipe> kinds() {
    return Stream.of(
        kind("isNaN", Tensor::isNaN, Double::isNaN),
        kind("isInfinite", Tensor::isInfinite, Double::isInfinite),
        kind("isFinite", Tensor::isFinite, Double::isFinite),
        kind("signBit", Tensor::signBit, ElementaryRecipes::hasSignBit));
  }

  private static Stream<Recipe> ofOne() {
    return Stream.of(
        one("trunc", Tensor::trunc, Elementary::trunc, (g, x, y) -> x.filled(0)),
        one("reciprocal", Tensor::reciprocal, x -> 1 / x, (g, x, y) -> g.mul(y).div(x.neg())),
        one(
            "asinh",
            Tensor::asinh,
            ElementaryFormulas::asinh,
            (g, x, y) -> g.div(x.map(value -> ElementaryFormulas.hypot(value, 1)))),
        one(
            "acosh",
            Tensor::acosh,
            ElementaryFormulas::acosh,
            (g, x, y) -> g.div(x.sub(1).sqrt().mul(x.add(1).sqrt()))),
        one(
            "atanh",
            Tensor::atanh,
            ElementaryFormulas::atanh,
            (g, x, y) -> g.div(x.rsub(1).mul(x.add(1)))),
        one(
            "lgamma",
            Tensor::lgamma,
            ElementaryFormulas::lgamma,
            (g, x, y) -> g.mul(x.map(ElementaryFormulas::digamma))),
        one(
            "digamma",
            Tensor::digamma,
            ElementaryFormulas::digamma,
            (g, x, y) -> g.mul(x.map(ElementaryFormulas::trigamma))),
        one("erfc", Tensor::erfc, ElementaryFormulas::erfc, (g, x, y) -> g.mul(bell(x)).neg()),
        one("erfInv", Tensor::erfInv, ElementaryFormulas::erfInv, (g, x, y) -> g.div(bell(y))));
  }

  private static Stream<Recipe> ofTwo() {
    return Stream.of(
        two("hypot", Tensor::hypot, ElementaryFormulas::hypot)
            .withGradients((g, x, y) -> List.of(ofSide(g, x.get(0), y), ofSide(g, x.get(1), y)))
            .needs(BOOL),
        two("logAddExp", Tensor::logAddExp, ElementaryFormulas::logAddExp)
            .withGradients(
                (g, x, y) -> List.of(ofTerm(g, x.get(0), x.get(1)), ofTerm(g, x.get(1), x.get(0))))
            .needs(BOOL),
        two("copySign", Tensor::copySign, (a, b) -> hasSignBit(b) ? -Math.abs(a) : Math.abs(a))
            .withGradients((g, x, y) -> List.of(g.mul(sign(x.get(0)).mul(sign(y))), g.filled(0))));
  }

  private static Recipe nextAfter(DType dtype) {
    return two("nextAfter", Tensor::nextAfter, (a, b) -> Elementary.nextAfter(dtype, a, b))
        .withGradients((g, x, y) -> List.of(g, g.filled(0)));
  }

  private static Plain bell(Plain x) {
    return Functions.exp(x.square().neg()).mul(0x1.20dd750429b6dp0);
  }

  private static Plain ofSide(Plain g, Plain side, Plain y) {
    return g.mul(side.zip(y, (a, radius) -> radius == 0 ? 0 : a / radius));
  }

  private static Plain ofTerm(Plain g, Plain own, Plain other) {
    return g.mul(
        Functions.sigmoid(own.zip(other, (a, b) -> a == b && Double.isInfinite(a) ? 0 : a - b)));
  }

  private static boolean hasSignBit(double x) {
    return Double.doubleToRawLongBits(x) < 0;
  }

  private static Recipe kind(String name, UnaryOperator<Tensor> call, DoublePredicate holds) {
    return Recipe.of(
            name,
            "awkward",
            d -> List.of(Plain.concat(List.of(d.awkward(64), d.tiny(16)), 0)),
            x -> call.apply(x.get(0)),
            x -> x.get(0).map(value -> holds.test(value) ? 1 : 0).cast(BOOL))
        .needs(BOOL);
  }

  private static Recipe one(
      String name, UnaryOperator<Tensor> call, DoubleUnaryOperator formula, Share share) {
    return Recipe.of(
            name,
            "every branch",
            d -> List.of(branches(d)),
            x -> call.apply(x.get(0)),
            x -> x.get(0).map(formula))
        .withGradients((g, x, y) -> List.of(share.of(g, x.get(0), y)));
  }

  private static Recipe two(
      String name, BinaryOperator<Tensor> call, DoubleBinaryOperator formula) {
    return Recipe.of(
        name,
        "pairs",
        ElementaryRecipes::pairs,
        x -> call.apply(x.get(0), x.get(1)),
        x -> x.get(0).zip(x.get(1), formula));
  }

  /** Returns numbers in each stretch that has a formula of its own, and at its ends. */
  private static Plain branches(Draws d) {
    Plain nearOne = d.between(-37, 0, 64).map(power -> 1 - StrictMath.exp(power));
    Plain ends = d.between(-30, 30, 64).map(x -> Math.rint(x) / 2);
    return Plain.concat(
        List.of(
            d.awkward(128),
            d.tiny(16),
            d.between(-1, 1, 128),
            d.floats(128),
            d.between(-30, 30, 128),
            d.between(0x1p27, 0x1p29, 16),
            nearOne,
            nearOne.neg(),
            ends),
        0);
  }

  /** Returns every pair of special values, and then pairs of like and of unlike sizes. */
  private static List<Plain> pairs(Draws d) {
    int n = Draws.SPECIAL;
    Plain grid = d.awkward(n).broadcastTo(n, n);
    return Stream.of(grid, grid.swapped())
        .map(
            special ->
                Plain.concat(
                    List.of(special.reshape(n * n), d.awkward(96), d.tiny(32), d.floats(128)), 0))
        .toList();
  }
}

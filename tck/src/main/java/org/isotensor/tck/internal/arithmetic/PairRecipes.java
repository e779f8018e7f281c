package org.isotensor.tck.internal.arithmetic;

import static org.isotensor.DType.BOOL;
import static org.isotensor.tck.internal.arithmetic.BasicRecipes.joined;
import static org.isotensor.tck.internal.arithmetic.BasicRecipes.ofOne;
import static org.isotensor.tck.internal.arithmetic.BasicRecipes.ofTwo;
import static org.isotensor.tck.internal.arithmetic.Draws.SPECIAL;
import static org.isotensor.tck.internal.arithmetic.Functions.round;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Stream;
import org.isotensor.DType;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.arithmetic.BasicRecipes.ShareOfTwo;

/** The functions of two elements, and comparisons. */
final class PairRecipes {
  /** No float32, so it shows whether a number is rounded first. */
  private static final double NUMBER = 0.7;

  /**
   * An operation on a and b.
   *
   * @param withNumber its form in which b is a number
   */
  private record Pair(
      String name,
      BinaryOperator<Tensor> call,
      BiFunction<Tensor, Double, Tensor> withNumber,
      BinaryOperator<Plain> result,
      ShareOfTwo ofA,
      ShareOfTwo ofB) {
    Stream<Recipe> recipes() {
      return Stream.of(
          on("every kind of pair", PairRecipes::everyKind),
          on("broadcast", d -> List.of(d.between(0.1, 3, 1, 3), d.floats(260, 1))),
          ofOne(
              name,
              "with a number",
              PairRecipes::someKinds,
              x -> withNumber.apply(x, NUMBER),
              x -> result.apply(x, x.scalar(NUMBER)),
              (g, x, y) -> ofA.of(g, x, x.scalar(NUMBER))));
    }

    Recipe on(String variant, Function<Draws, List<Plain>> operands) {
      return ofTwo(name, variant, operands, call, result)
          .withGradients(
              (g, p, y) ->
                  List.of(
                      Sums.sumTo(ofA.of(g, p.get(0), p.get(1)), p.get(0).dims()),
                      Sums.sumTo(ofB.of(g, p.get(0), p.get(1)), p.get(1).dims())));
    }
  }

  private static final ShareOfTwo ALL = (g, a, b) -> g;
  private static final ShareOfTwo NONE = (g, a, b) -> g.filled(0);
  private static final ShareOfTwo OF_DIVISOR = (g, a, b) -> g.mul(a.div(b)).div(b.neg());

  private static final Pair POW =
      new Pair(
          "pow",
          Tensor::pow,
          Tensor::pow,
          Functions::pow,
          (g, a, b) -> g.mul(isZero(b).where(b.scalar(0), b.mul(Functions.pow(a, b.sub(1))))),
          (g, a, b) -> {
            Plain c = isZero(a).where(a.scalar(1), a);
            return g.mul(Functions.pow(c, b).mul(Functions.log(c)));
          });

  private PairRecipes() {}

  static Stream<Recipe> all() {
    return Stream.of(arithmetic(), comparing().map(recipe -> recipe.needs(BOOL)), reversed())
        .flatMap(recipes -> recipes);
  }

  private static Stream<Recipe> arithmetic() {
    return Stream.of(
            new Pair("add", Tensor::add, Tensor::add, Plain::add, ALL, ALL),
            new Pair("sub", Tensor::sub, Tensor::sub, Plain::sub, ALL, (g, a, b) -> g.neg()),
            new Pair(
                "mul",
                Tensor::mul,
                Tensor::mul,
                Plain::mul,
                (g, a, b) -> g.mul(b),
                (g, a, b) -> g.mul(a)),
            new Pair(
                "div", Tensor::div, Tensor::div, Plain::div, (g, a, b) -> g.div(b), OF_DIVISOR),
            new Pair(
                "floorDiv", Tensor::floorDiv, Tensor::floorDiv, PairRecipes::floorDiv, NONE, NONE),
            new Pair(
                "mod",
                Tensor::mod,
                Tensor::mod,
                (a, b) -> a.zip(b, PairRecipes::mod),
                ALL,
                (g, a, b) -> g.mul(floorDiv(a, b)).neg()))
        .flatMap(Pair::recipes);
  }

  private static Stream<Recipe> reversed() {
    return Stream.of(
        ofOne(
            "rsub",
            "of a number",
            PairRecipes::someKinds,
            x -> x.rsub(NUMBER),
            x -> x.rsub(NUMBER),
            (g, x, y) -> g.neg()),
        ofOne(
            "rdiv",
            "of a number",
            PairRecipes::someKinds,
            x -> x.rdiv(NUMBER),
            x -> x.rdiv(NUMBER),
            (g, x, y) -> OF_DIVISOR.of(g, x.scalar(NUMBER), x)));
  }

  /** Returns the recipes whose results or gradients compare. */
  private static Stream<Recipe> comparing() {
    Stream<Pair> pairs =
        Stream.of(
            POW,
            new Pair(
                "atan2",
                Tensor::atan2,
                Tensor::atan2,
                (a, b) -> a.zip(b, StrictMath::atan2),
                (g, a, b) -> g.mul(overSquaredRadius(b, a)),
                (g, a, b) -> g.mul(overSquaredRadius(a, b)).neg()),
            new Pair(
                "maximum",
                Tensor::maximum,
                Tensor::maximum,
                Plain::maximum,
                PairRecipes::shareOfMaximum,
                (g, a, b) -> shareOfMaximum(g, b, a)),
            new Pair(
                "minimum",
                Tensor::minimum,
                Tensor::minimum,
                Plain::minimum,
                PairRecipes::shareOfMinimum,
                (g, a, b) -> shareOfMinimum(g, b, a)));
    Stream<Recipe> others =
        Stream.of(
            POW.on("large powers", d -> List.of(d.between(0.7, 1.5, 500), d.spread(0, 11, 500))),
            POW.on(
                "whole exponents", d -> List.of(d.floats(60), d.floats(60).mul(2).map(Math::rint))),
            comparison("eq", Tensor::eq, (a, b) -> a == b),
            comparison("ne", Tensor::ne, (a, b) -> a != b),
            comparison("lt", Tensor::lt, (a, b) -> a < b),
            comparison("le", Tensor::le, (a, b) -> a <= b),
            comparison("gt", Tensor::gt, (a, b) -> a > b),
            comparison("ge", Tensor::ge, (a, b) -> a >= b),
            ofOne(
                "eq", "with a number", PairRecipes::someKinds, x -> x.eq(0), PairRecipes::isZero));
    return Stream.concat(pairs.flatMap(Pair::recipes), others);
  }

  private static Recipe comparison(String name, BinaryOperator<Tensor> call, Plain.Relation test) {
    return ofTwo(
        name, "every kind of pair", PairRecipes::everyKind, call, (a, b) -> a.test(b, test));
  }

  /** Returns each special value with each other one, and then pairs of other kinds. */
  private static List<Plain> everyKind(Draws d) {
    Plain table = d.awkward(SPECIAL).broadcastTo(SPECIAL, SPECIAL);
    return Stream.of(table, table.swapped())
        .map(special -> joined(special, d.tiny(20), d.floats(40), d.spread(-30, 30, 40)))
        .toList();
  }

  private static Plain someKinds(Draws d) {
    return joined(d.awkward(24), d.tiny(14), d.floats(30));
  }

  static Plain shareOfMaximum(Plain g, Plain own, Plain other) {
    return isChosen(own, other).where(isChosen(other, own).where(g.mul(0.5), g), g.scalar(0));
  }

  static Plain shareOfMinimum(Plain g, Plain own, Plain other) {
    return shareOfMaximum(g, own.neg(), other.neg());
  }

  private static Plain isChosen(Plain own, Plain other) {
    return own.test(other, (a, b) -> Double.isNaN(a) || a >= b);
  }

  private static Plain isZero(Plain x) {
    return x.test(x.scalar(0), (a, zero) -> a == zero);
  }

  private static Plain overSquaredRadius(Plain own, Plain other) {
    Plain s = own.abs().maximum(other.abs());
    Plain u = own.div(s);
    return isZero(s).where(s.scalar(0), u.div(u.square().add(other.div(s).square())).div(s));
  }

  private static double mod(double a, double b) {
    double r = a % b;
    if (isContrary(r, b)) {
      return r + b;
    }
    return r == 0 ? Math.copySign(0, b) : r;
  }

  private static Plain floorDiv(Plain a, Plain b) {
    return a.zip(b, (p, q) -> q == 0 ? p / q : floorDiv(a.dtype(), p, q));
  }

  private static double floorDiv(DType dtype, double a, double b) {
    double r = a % b;
    double q = round(dtype, round(dtype, round(dtype, a - r) / b) - (isContrary(r, b) ? 1 : 0));
    if (q == 0) {
      return Math.copySign(0, a / b);
    }
    return Math.floor(q) + (q - Math.floor(q) > 0.5 ? 1 : 0);
  }

  private static boolean isContrary(double r, double b) {
    return r != 0 && (r < 0) != (b < 0);
  }
}

package org.isotensor.tck.internal.arithmetic;

import static org.isotensor.tck.internal.arithmetic.BasicRecipes.joined;
import static org.isotensor.tck.internal.arithmetic.BasicRecipes.ofOne;
import static org.isotensor.tck.internal.arithmetic.Functions.cos;
import static org.isotensor.tck.internal.arithmetic.Functions.exp;
import static org.isotensor.tck.internal.arithmetic.Functions.sign;
import static org.isotensor.tck.internal.arithmetic.Functions.sin;

import java.util.function.DoubleUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.isotensor.DType;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.arithmetic.BasicRecipes.Share;
import org.isotensor.tck.internal.compute.reference.Dense;

/** The functions of one element, over their whole range. */
final class FunctionRecipes {
  /** Where some formula changes, or some result leaves the range of a dtype. */
  private static final double[] EDGES = {
    1, 1.5, 2.5, 4, 6, 10, 20, 88.7, 103.9, 110, 709.7, 745, 750, 0x1p30, 0x1.7fp-1, 0x1.7fp0
  };

  private static final Share NONE = (g, x, y) -> g.filled(0);

  private FunctionRecipes() {}

  static Stream<Recipe> all() {
    return Stream.of(
        onWholeRange("neg", Tensor::neg, Plain::neg, (g, x, y) -> g.neg()),
        onWholeRange("abs", Tensor::abs, Plain::abs, (g, x, y) -> g.mul(sign(x))),
        onWholeRange("sign", Tensor::sign, Functions::sign, NONE),
        onWholeRange("floor", Tensor::floor, each(Math::floor), NONE),
        onWholeRange("ceil", Tensor::ceil, each(Math::ceil), NONE),
        onWholeRange("round", Tensor::round, each(Math::rint), NONE),
        onWholeRange("square", Tensor::square, Plain::square, (g, x, y) -> g.mul(x.add(x))),
        onWholeRange("sqrt", Tensor::sqrt, Functions::sqrt, (g, x, y) -> g.div(y.add(y))),
        onWholeRange(
            "rsqrt",
            Tensor::rsqrt,
            Functions::rsqrt,
            (g, x, y) -> g.mul(y).mul(y.mul(y)).mul(-0.5)),
        onWholeRange("exp", Tensor::exp, Functions::exp, (g, x, y) -> g.mul(y)),
        onWholeRange("expm1", Tensor::expm1, Functions::expm1, (g, x, y) -> g.mul(exp(x))),
        onWholeRange("log", Tensor::log, Functions::log, (g, x, y) -> g.div(x)),
        onWholeRange("log1p", Tensor::log1p, Functions::log1p, (g, x, y) -> g.div(x.add(1))),
        onWholeRange(
            "log2", Tensor::log2, Functions::log2, (g, x, y) -> g.div(x.mul(0x1.62e42fefa39efp-1))),
        onWholeRange(
            "log10",
            Tensor::log10,
            each(StrictMath::log10),
            (g, x, y) -> g.div(x.mul(0x1.26bb1bbb55516p1))),
        onWholeRange("sin", Tensor::sin, Functions::sin, (g, x, y) -> g.mul(cos(x))),
        onWholeRange("cos", Tensor::cos, Functions::cos, (g, x, y) -> g.mul(sin(x)).neg()),
        onWholeRange(
            "tan", Tensor::tan, each(StrictMath::tan), (g, x, y) -> g.mul(y.mul(y).add(1))),
        onWholeRange("asin", Tensor::asin, each(StrictMath::asin), (g, x, y) -> shareOfAsin(g, x)),
        onWholeRange(
            "acos", Tensor::acos, each(StrictMath::acos), (g, x, y) -> shareOfAsin(g, x).neg()),
        onWholeRange(
            "atan", Tensor::atan, each(StrictMath::atan), (g, x, y) -> g.div(x.mul(x).add(1))),
        onWholeRange(
            "sinh",
            Tensor::sinh,
            each(StrictMath::sinh),
            (g, x, y) -> g.mul(x.map(StrictMath::cosh))),
        onWholeRange(
            "cosh",
            Tensor::cosh,
            each(StrictMath::cosh),
            (g, x, y) -> g.mul(x.map(StrictMath::sinh))),
        onWholeRange(
            "erf",
            Tensor::erf,
            Functions::erf,
            (g, x, y) -> g.mul(exp(x.mul(x).neg()).mul(0x1.20dd750429b6dp0))),
        // Through each entry of the two tables, several times.
        ofOne(
            "exp",
            "one octave",
            d -> d.between(0, 0.7, 1000),
            Tensor::exp,
            Functions::exp,
            (g, x, y) -> g.mul(y)),
        ofOne(
            "log",
            "one octave",
            d -> d.between(0.74, 1.5, 1500),
            Tensor::log,
            Functions::log,
            (g, x, y) -> g.div(x)));
  }

  static Recipe onWholeRange(
      String name, UnaryOperator<Tensor> call, UnaryOperator<Plain> result, Share share) {
    return ofOne(name, "the whole range", FunctionRecipes::wholeRange, call, result, share);
  }

  private static Plain wholeRange(Draws d) {
    boolean isNarrow = d.dtype() == DType.FLOAT32;
    Plain edges = new Plain(Dense.vector(d.dtype(), EDGES));
    Plain below = edges.map(x -> isNarrow ? Math.nextDown((float) x) : Math.nextDown(x));
    Plain both = joined(edges, below);
    double vanishes = isNarrow ? 105 : 746;
    return joined(
        d.awkward(40),
        d.tiny(14),
        both,
        both.neg(),
        d.floats(100),
        d.spread(-30, 32, 60),
        d.spread(0, 6, 60),
        d.between(-vanishes, 40 - vanishes, 20),
        d.between(-vanishes, vanishes, 30));
  }

  private static UnaryOperator<Plain> each(DoubleUnaryOperator function) {
    return x -> x.map(function);
  }

  private static Plain shareOfAsin(Plain g, Plain x) {
    return g.div(x.rsub(1).mul(x.add(1)).sqrt());
  }
}

package org.isotensor.tck.internal.arithmetic;

import static org.isotensor.DType.BOOL;
import static org.isotensor.DType.FLOAT32;
import static org.isotensor.tck.internal.arithmetic.FunctionRecipes.onWholeRange;
import static org.isotensor.tck.internal.arithmetic.Functions.erf;
import static org.isotensor.tck.internal.arithmetic.Functions.exp;
import static org.isotensor.tck.internal.arithmetic.Functions.sigmoid;
import static org.isotensor.tck.internal.arithmetic.Functions.tanh;
import static org.isotensor.tck.internal.arithmetic.PairRecipes.shareOfMaximum;
import static org.isotensor.tck.internal.arithmetic.PairRecipes.shareOfMinimum;

import java.util.List;
import java.util.stream.Stream;
import org.isotensor.Tensor;
import org.isotensor.random.Distribution;
import org.isotensor.random.Seed;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.random.Reference;

/** The activations and dropout. The names are those of docs/layers/activations.md. */
final class ActivationRecipes {
  private static final double H = Math.sqrt(0.5);
  private static final double D = Math.sqrt(0.5 / Math.PI);
  private static final double A = Math.sqrt(2 / Math.PI);
  private static final double B = 0.044715 * A;
  private static final double[] P = {
    0x1.548cdep0, -0x1.d23dd4p0, 0x1.c80efp0, -0x1.6d1f0ep-2, 0x1.470bf4p-2
  };

  private static final double SLOPE = 0.2;
  private static final double ALPHA = 1.3;
  private static final double RATE = 0.3;
  private static final Seed SEED = Seed.of(21);

  private ActivationRecipes() {}

  static Stream<Recipe> all() {
    return Stream.of(
        onWholeRange(
            "relu",
            Tensor::relu,
            ActivationRecipes::positivePart,
            (g, x, y) -> g.zip(y, (share, result) -> result == 0 ? 0 : share)),
        onWholeRange(
            "leakyRelu",
            x -> x.leakyRelu(SLOPE),
            x -> positivePart(x).add(negativePart(x).mul(SLOPE)),
            (g, x, y) -> isPositive(x).where(g, g.mul(SLOPE))),
        onWholeRange(
            "elu",
            x -> x.elu(ALPHA),
            ActivationRecipes::elu,
            (g, x, y) -> isPositive(x).where(g, g.mul(exp(x).mul(ALPHA)))),
        onWholeRange(
            "gelu",
            Tensor::gelu,
            x -> x.mul(0.5).mul(erf(x.mul(H)).add(1)),
            (g, x, y) -> g.mul(slopeOfGelu(x))),
        onWholeRange(
            "geluTanh",
            Tensor::geluTanh,
            x -> x.mul(0.5).mul(tanhOfCubic(x).add(1)),
            (g, x, y) -> g.mul(slopeOfGeluTanh(x))),
        onWholeRange(
            "silu",
            Tensor::silu,
            x -> x.mul(sigmoid(x)),
            (g, x, y) -> g.mul(sigmoid(x).mul(sigmoid(x).rsub(1).fma(x, x.scalar(1))))),
        onWholeRange(
            "sigmoid", Tensor::sigmoid, Functions::sigmoid, (g, x, y) -> g.mul(y.mul(y.rsub(1)))),
        onWholeRange(
            "tanh", Tensor::tanh, Functions::tanh, (g, x, y) -> g.mul(y.rsub(1).mul(y.add(1)))),
        onWholeRange(
            "softplus", Tensor::softplus, Functions::softplus, (g, x, y) -> g.mul(sigmoid(x))),
        onWholeRange(
            "dropout", x -> x.dropout(RATE, SEED), ActivationRecipes::drop, (g, x, y) -> drop(g)),
        onWholeRange(
            "clip",
            x -> x.clip(0, 6),
            x -> positivePart(x).minimum(x.scalar(6)),
            (g, x, y) -> sharesOfClip(g, List.of(x, x.scalar(0), x.scalar(6)), y).get(0)),
        clipBetweenTensors());
  }

  private static Recipe clipBetweenTensors() {
    return Recipe.of(
            "clip",
            "between tensors",
            d -> {
              double[] tied = {-1, -d.least(), -0.0, 0, d.least(), 1};
              return List.of(d.among(tied, 9, 20), d.among(tied, 20), d.among(tied, 9, 1));
            },
            t -> t.get(0).clip(t.get(1), t.get(2)),
            p -> p.get(0).maximum(p.get(1)).minimum(p.get(2)))
        .withGradients(ActivationRecipes::sharesOfClip)
        .needs(BOOL);
  }

  private static List<Plain> sharesOfClip(Plain g, List<Plain> operands, Plain unusedResult) {
    Plain x = operands.get(0);
    Plain low = operands.get(1);
    Plain high = operands.get(2);
    Plain raised = x.maximum(low);
    Plain ofRaised = shareOfMinimum(g, raised, high);
    return List.of(
        shareOfMaximum(ofRaised, x, low),
        Sums.sumTo(shareOfMaximum(ofRaised, low, x), low.dims()),
        Sums.sumTo(shareOfMinimum(g, high, raised), high.dims()));
  }

  private static Plain elu(Plain x) {
    if (x.dtype() != FLOAT32) {
      return isPositive(x).where(x, Functions.expm1(x).mul(ALPHA));
    }
    Plain t = tanh(negativePart(x).mul(0.5));
    return positivePart(x).add(t.add(t).div(t.rsub(1)).mul(ALPHA));
  }

  private static Plain slopeOfGelu(Plain x) {
    Plain n = exp(x.mul(x).mul(-0.5)).mul(D);
    if (x.dtype() != FLOAT32) {
      return x.fma(n, erf(x.mul(H)).add(1).mul(0.5));
    }
    Plain half = x.scalar(0.5);
    Plain t = x.abs().fma(x.scalar(0x1.da6712p-3), x.scalar(1)).rdiv(1);
    Plain p = t.map(value -> Functions.horner(FLOAT32, value, P));
    return n.fma(x.abs().sub(p.mul(t)), half).fma(x.div(x.abs().add(0x1p-126)), half);
  }

  private static Plain tanhOfCubic(Plain x) {
    return tanh(x.mul(x).fma(x.scalar(B), x.scalar(A)).mul(x));
  }

  private static Plain slopeOfGeluTanh(Plain x) {
    Plain t = tanhOfCubic(x);
    Plain w = t.rsub(1).mul(t.add(1)).mul(x);
    return w.mul(x).mul(x).fma(x.scalar(B).mul(3), w.mul(A)).add(t.add(1)).mul(0.5);
  }

  private static Plain drop(Plain x) {
    Distribution kept = Distribution.bernoulli(1 - RATE);
    Plain m = new Plain(Dense.of(Reference.values(kept, x.dtype(), SEED, x.size()), x.dims()));
    return x.mul(m.mul(1 / (1 - RATE)));
  }

  private static Plain isPositive(Plain x) {
    return x.test(x.scalar(0), (value, zero) -> value > zero);
  }

  private static Plain positivePart(Plain x) {
    return x.maximum(x.scalar(0));
  }

  private static Plain negativePart(Plain x) {
    return x.minimum(x.scalar(0));
  }
}

package org.isotensor.tck.internal.arithmetic;

import static org.isotensor.tck.internal.arithmetic.BasicRecipes.joined;
import static org.isotensor.tck.internal.arithmetic.Use.scaled;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.isotensor.FusedFunction;
import org.isotensor.Tensor;

/** Fused functions, and each way in which their gradients differ from unfused ones. */
final class FusedRecipes {
  private static final double SCALAR = 0.3;

  private FusedRecipes() {}

  static Stream<Recipe> all() {
    return Stream.of(
        twoResults("a broadcast operand", d -> List.of(d.floats(260, 3), d.floats(3))).notNarrow(),
        twoResults("subnormals", d -> List.of(d.tiny(40), d.floats(40))).notNarrow(),
        Use.each(scaled(1.1), asBothOperands(), scaled(0.7))
            .recipe("fuse", "among other uses", 40)
            .notNarrow(),
        Use.each(scaled(0), floored()).recipe("fuse", "an operand that receives nothing", 40));
  }

  /** Gives {@code s = x·b + x·scalar}, and {@code tanh(s)·b}. */
  private static Recipe twoResults(String variant, Function<Draws, List<Plain>> operands) {
    return Recipe.onBackend(
            "fuse",
            variant,
            operands,
            (k, tensors) -> {
              FusedFunction function =
                  k.fuse(
                      (t, scalars) -> {
                        Tensor s = t.get(0).mul(t.get(1)).add(t.get(0).mul(scalars.get(0)));
                        return List.of(s, s.tanh().mul(t.get(1)));
                      });
              return k.stack(function.apply(tensors, SCALAR), 0).reshape(-1);
            },
            p -> joined(sum(p), Functions.tanh(sum(p)).mul(p.get(1))))
        .withGradients(FusedRecipes::sharesOfTwoResults);
  }

  private static Plain sum(List<Plain> p) {
    return p.get(0).mul(p.get(1)).add(p.get(0).mul(SCALAR));
  }

  private static List<Plain> sharesOfTwoResults(Plain g, List<Plain> p, Plain unusedResult) {
    Plain x = p.get(0);
    Plain b = p.get(1);
    Plain first = g.slice(0, 0, x.size()).reshape(x.dims());
    Plain second = g.slice(0, x.size(), g.size()).reshape(x.dims());
    Plain t = Functions.tanh(sum(p));
    Plain ofSum = first.add(second.mul(b).mul(t.rsub(1).mul(t.add(1))));
    return List.of(
        ofSum.mul(SCALAR).add(ofSum.mul(b)), Sums.sumTo(second.mul(t).add(ofSum.mul(x)), b.dims()));
  }

  /** Gives {@code a·(a·scalar) − b}, with x as a and as b. */
  private static Use asBothOperands() {
    return new Use(
        x ->
            x.backend()
                .fuse((t, none) -> List.of(t.get(0).mul(t.get(0).mul(SCALAR)).sub(t.get(1))))
                .apply(List.of(x, x))
                .get(0),
        x -> x.mul(x.mul(SCALAR)).sub(x),
        (shares, x, g) -> shares.add(g.mul(x.mul(SCALAR)).add(g.mul(x).mul(SCALAR))).add(g.neg()));
  }

  private static Use floored() {
    return new Use(
        x -> x.backend().fuse((t, none) -> List.of(t.get(0).floor())).apply(List.of(x)).get(0),
        x -> x.map(Math::floor),
        (shares, x, g) -> shares.add(x.filled(0)));
  }
}

package org.isotensor.tck.internal.arithmetic;

import static org.isotensor.tck.internal.Samples.ALL_FLOATS;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.FusedFunction;
import org.isotensor.Scope;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.Check;
import org.isotensor.tck.internal.Context;

/** Checks that fusing element-wise code changes no bit. */
final class FusingChecks {
  /** More than one tile of a fused function, and no multiple of a vector. */
  private static final int LENGTH = 2501;

  private static final Map<String, BinaryOperator<Tensor>> FUNCTIONS =
      new TreeMap<>(
          Map.of(
              "a product and a sum", (x, y) -> x.mul(y).add(x).sub(y.mul(0.1)),
              "an optimizer's step", (x, y) -> x.div(y.square().add(1e-8).sqrt()).mul(1e-3),
              "gates", (x, y) -> x.sigmoid().mul(y.tanh()).add(y.exp()),
              "activations", (x, y) -> x.gelu().mul(y.silu()).add(x.geluTanh()).sub(y.elu()),
              "powers", (x, y) -> x.abs().pow(y).add(x.pow(2)).add(y.abs().log().mul(x.rsqrt())),
              "angles", (x, y) -> x.sin().mul(y.cos()).add(x.atan2(y)).add(y.erf()),
              "choices", (x, y) -> x.lt(y).where(x.relu(), y.maximum(x.neg()).softplus())));

  private FusingChecks() {}

  static Stream<Check> all() {
    return Check.each("21.6", "fused and unfused code", ALL_FLOATS, FusingChecks::check).stream()
        .map(check -> check.needs(DType.BOOL));
  }

  private static void check(Context c, DType dtype) {
    Backend backend = c.openReproducible();
    Draws draws = new Draws(dtype, "fusing");
    List<List<Plain>> pairs =
        List.of(
            List.of(draws.floats(LENGTH), draws.floats(LENGTH)),
            List.of(draws.tiny(100), draws.floats(100)),
            List.of(draws.awkward(100), draws.awkward(100)));
    FUNCTIONS.forEach(
        (name, function) -> {
          FusedFunction fused =
              backend.fuse((t, none) -> List.of(function.apply(t.get(0), t.get(1))));
          for (List<Plain> pair : pairs) {
            try (Scope unused = backend.scope()) {
              List<Tensor> operands = pair.stream().map(x -> x.dense().upload(backend)).toList();
              Outcomes.of(t -> function.apply(t.get(0), t.get(1)), operands)
                  .require(
                      c.expect("fuse").with(name).with(dtype),
                      Outcomes.of(t -> fused.apply(t).get(0), operands));
            }
          }
        });
  }
}

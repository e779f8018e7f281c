package org.isotensor.tck.internal.compute;

import static org.isotensor.DType.BOOL;
import static org.isotensor.tck.internal.compute.Family.FLOATS;
import static org.isotensor.tck.internal.compute.Family.INTEGERS;
import static org.isotensor.tck.internal.compute.Family.NUMBERS;
import static org.isotensor.tck.internal.compute.reference.Binary.ADD;
import static org.isotensor.tck.internal.compute.reference.Binary.FLOOR_DIV;
import static org.isotensor.tck.internal.compute.reference.Binary.GT;
import static org.isotensor.tck.internal.compute.reference.Binary.MUL;
import static org.isotensor.tck.internal.compute.reference.Binary.SUB;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.isotensor.DType;
import org.isotensor.Tensor;
import org.isotensor.random.Seed;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Expected;
import org.isotensor.tck.internal.compute.reference.Unary;

/** Rules 20.5 to 20.7: fused functions. */
final class FusedCases {
  private static final long SCALAR = 3;

  // The results of one function, whose steps are all exact.
  private static final Op SUM =
      several(0, (a, b) -> SUB.apply(MUL.apply(a, b).values(), scaled(a)));
  private static final Op OF_ONE =
      several(1, (a, b) -> ADD.apply(b, ElementwiseOps.like(b, SCALAR)));
  private static final Op MASK = several(2, GT::apply);

  private FusedCases() {}

  static Stream<Family> families() {
    return Stream.of(
        Family.of("20.5", "fused results", NUMBERS, FusedCases::results).needs(BOOL),
        Family.large("20.5", "fused tiles and views", FLOATS, FusedCases::tiles).needs(BOOL),
        Family.of("20.5", "fused integer division", INTEGERS, FusedCases::division),
        Family.of("20.6", "fused gradients", FLOATS, FusedCases::gradients).needs(BOOL),
        Family.of("20.7", "what cannot be fused", FLOATS, FusedCases::refusals));
  }

  /** Returns calls where a fused function is smooth, for the rules about derivatives. */
  static Family smooth(String rule, List<DType> dtypes) {
    Op gate =
        fused(
            (t, s) -> List.of(t.get(0).sigmoid().mul(t.get(1).tanh()).mul(s.get(0))),
            0,
            x ->
                Expected.exact(
                    scaled(
                        MUL.apply(
                                Unary.SIGMOID.apply(x.get(0)).values(),
                                Unary.TANH.apply(x.get(1)).values())
                            .values())));
    return Family.large(
            rule,
            "fused functions",
            dtypes,
            c -> {
              c.add(gate, c.values(3, 4), c.values(3, 4));
              Stream.of(gate, SUM, OF_ONE).forEach(op -> c.add(op, c.values(3, 1), c.values(4)));
            })
        .needs(BOOL);
  }

  private static void results(Cases c) {
    for (Op op : List.of(SUM, OF_ONE, MASK)) {
      c.add(op, c.values(3, 5), c.values(3, 5));
      c.add(op, c.edges().reshape(c.edges().size(), 1), c.edges());
      c.add(op, c.values(), c.values());
      c.add(op, c.values(0, 3), c.values(3));
      c.add(op, c.values(c.alternating(0)), c.values(c.alternating(1)));
    }
    c.gives(c.vector(7, 6), SUM, c.vector(1, 2), c.vector(10, 6));
    c.refused(SUM, c.values(2), c.values(3));
  }

  private static void tiles(Cases c) {
    Dense x = c.values(67, 257);
    c.add(SUM, x, c.values(67, 257));
    c.add(SUM, x, c.values(257));
    c.add(MASK, c.values(67, 1), x);
    c.add(SUM.ofViews(ViewOf.ALL.withoutFirst(1), ViewOf.ALL.withoutLast(1)), x, x);
    c.add(SUM.ofViews(ViewOf.ALL.swapped(), ViewOf.ALL.broadcastTo(257, 67)), x, c.values(257, 1));
  }

  private static void division(Cases c) {
    Op quotient =
        fused(
            (t, s) -> List.of(t.get(0).floorDiv(t.get(1).sub(s.get(0)))),
            0,
            x ->
                FLOOR_DIV.apply(
                    x.get(0), SUB.apply(x.get(1), ElementwiseOps.like(x.get(1), SCALAR)).values()));
    c.add(quotient, c.edges().reshape(c.edges().size(), 1), c.integers(2, 5, -4));
    c.undefined(quotient, c.integers(1, 1), c.integers(1, SCALAR));
  }

  private static void gradients(Cases c) {
    Dense column = c.vector(1, 2).reshape(2, 1);
    Dense row = c.vector(4, 5, 6);
    c.gives(c.filled(6, 2, 1), Gradients.ofSum(SUM, 0), column, row);
    c.gives(c.filled(3, 3), Gradients.ofSum(SUM, 1), column, row);
    c.gives(c.filled(0, 2, 1), Gradients.ofSum(OF_ONE, 0), column, row);
    // The root's slope at 0 is infinite, and must not meet a gradient of 0.
    Op beside =
        fused(
            (t, s) -> List.of(t.get(0).mul(s.get(0)), t.get(0).sqrt()),
            0,
            x -> Expected.exact(scaled(x.get(0))));
    c.gives(c.vector(3, 3), Gradients.ofSum(beside, 0), c.vector(0, 4));
    Op stopped =
        fused(
            (t, s) -> List.of(t.get(0).mul(t.get(0).stopGradient())),
            0,
            x -> MUL.apply(x.get(0), x.get(0)));
    c.gives(row, Gradients.ofSum(stopped, 0), row);
  }

  private static void refusals(Cases c) {
    Dense x = c.values(2, 2);
    c.refused(refusal("sum", outside -> Tensor::sum), x);
    c.refused(refusal("matmul", outside -> t -> t.matmul(t)), x);
    c.refused(refusal("shape", outside -> t -> t.div(t.shape().size())), x);
    c.refused(refusal("toDouble", outside -> t -> t.mul(t.toDouble())), x);
    c.refused(refusal("dropout", outside -> t -> t.dropout(0.5, Seed.of(1))), x);
    c.refused(refusal("add", outside -> t -> t.add(outside)), x);
    c.refused(refusal("mul", outside -> outside::mul), x);
    c.refused(refusal("stack", outside -> t -> outside.backend().stack(List.of(t), 0)), x);
    c.refused(refusal("fuse", outside -> t -> outside), x);
  }

  private static Op refusal(String culprit, Function<Tensor, UnaryOperator<Tensor>> function) {
    return Op.of(
        culprit,
        x ->
            x.backend()
                .fuse((t, s) -> List.of(function.apply(x).apply(t.get(0))))
                .apply(List.of(x))
                .get(0),
        Expected::copy);
  }

  private static Op several(int result, BiFunction<Dense, Dense, Expected> reference) {
    return fused(
        (t, s) ->
            List.of(
                t.get(0).mul(t.get(1)).sub(t.get(0).mul(s.get(0))),
                t.get(1).add(s.get(0)),
                t.get(0).gt(t.get(1))),
        result,
        x -> reference.apply(x.get(0), x.get(1)));
  }

  private static Op fused(
      BiFunction<List<Tensor>, List<Tensor>, List<Tensor>> function,
      int result,
      Function<List<Dense>, Expected> reference) {
    return new Op(
            "fuse",
            ", result " + result,
            LayerOps.scoped(t -> t.get(0).backend().fuse(function).apply(t, SCALAR).get(result)),
            reference)
        .unwidened();
  }

  private static Dense scaled(Dense x) {
    return MUL.apply(x, ElementwiseOps.like(x, SCALAR)).values();
  }
}

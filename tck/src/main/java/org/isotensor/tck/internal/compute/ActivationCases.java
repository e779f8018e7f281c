package org.isotensor.tck.internal.compute;

import static org.isotensor.DType.BOOL;
import static org.isotensor.DType.INT32;
import static org.isotensor.tck.internal.compute.ActivationOps.GELU_TANH;
import static org.isotensor.tck.internal.compute.ActivationOps.SILU;
import static org.isotensor.tck.internal.compute.ActivationOps.dropout;
import static org.isotensor.tck.internal.compute.ActivationOps.elu;
import static org.isotensor.tck.internal.compute.ActivationOps.leakyRelu;
import static org.isotensor.tck.internal.compute.Cases.INF;
import static org.isotensor.tck.internal.compute.Cases.NAN;
import static org.isotensor.tck.internal.compute.Family.FLOATS;

import java.util.List;
import java.util.stream.Stream;
import org.isotensor.DType;
import org.isotensor.Tensor;
import org.isotensor.random.Seed;
import org.isotensor.tck.internal.compute.reference.Activation;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Movement;
import org.isotensor.tck.internal.compute.reference.Rounding;

/** Section 20: activations and dropout, and with them the {@link FusedCases}. */
final class ActivationCases {
  private static final Seed SEED = Seed.of(20);

  private ActivationCases() {}

  static Stream<Family> families() {
    Stream<Family> activations =
        Stream.of(
            Family.of("20.1", "geluTanh and silu", FLOATS, ActivationCases::gated),
            Family.of("20.2", "leakyRelu and elu", FLOATS, ActivationCases::rectified),
            Family.of(
                "20.2", "activations need floats", List.of(INT32), ActivationCases::notFloats),
            Family.large("20.3", "gradients of activations", FLOATS, ActivationCases::gradients),
            Family.of("20.3", "gradients at kinks", FLOATS, ActivationCases::kinks),
            Family.of("20.4", "dropout", FLOATS, ActivationCases::smallDropout),
            Family.large("20.4", "dropout of many tiles", FLOATS, ActivationCases::largeDropout));
    return Stream.concat(activations, FusedCases.families());
  }

  /** Returns calls where these operations are smooth, for the rules about derivatives. */
  static Stream<Family> smooth(String rule, List<DType> dtypes) {
    return Stream.of(
        Family.large(
                rule,
                "activations and dropout",
                dtypes,
                c ->
                    Stream.of(GELU_TANH, SILU, elu(1.5), leakyRelu(0.2), dropout(0.3, SEED))
                        .forEach(op -> c.add(op, c.values(3, 4))))
            .needs(BOOL),
        FusedCases.smooth(rule, dtypes));
  }

  /**
   * An adapter may decline a tensor for one special value, so the large finite ones come apart,
   * both those whose squares are in range and those whose squares are not.
   */
  private static List<Dense> ranges(Cases c) {
    return List.of(
        c.uniform(-12, 12, 1201),
        c.uniform(-1e-4, 1e-4, 67),
        Movement.tile(
            c.vector(0, -0.0, 20, -20, 88.8, -88.8, 100, -100, 750, -750, 1e15, -1e15), 5),
        Movement.tile(c.vector(1e30, -1e30, 3e38, -3e38, 1), 7));
  }

  private static void everywhere(Cases c, Op op) {
    UnaryCases.onShapes(c, op);
    ranges(c).forEach(x -> c.add(op, x));
  }

  private static void gated(Cases c) {
    for (Op op : List.of(GELU_TANH, SILU)) {
      everywhere(c, op);
      c.gives(c.vector(0, 1000, 0, INF, NAN, NAN), op, c.vector(0, 1000, -1000, INF, -INF, NAN));
    }
    ranges(c).forEach(x -> c.add(ElementwiseOps.GELU, x));
  }

  private static void rectified(Cases c) {
    everywhere(c, leakyRelu(0.2));
    everywhere(c, elu(1.5));
    for (double number : new double[] {0, -3}) {
      c.add(leakyRelu(number), c.edges());
      c.add(elu(number), c.edges());
    }
    c.gives(c.vector(-1, 0, 3, NAN), leakyRelu(0.25), c.vector(-4, 0, 3, NAN));
    c.gives(c.vector(-2, 0, 3, NAN), elu(2), c.vector(-INF, 0, 3, NAN));
    c.add(Op.of("leakyRelu", Tensor::leakyRelu, x -> Activation.leakyRelu(x, 0.01)), c.values(9));
    c.add(Op.of("elu", Tensor::elu, x -> Activation.elu(x, 1)), c.values(9));
    for (double bad : new double[] {NAN, INF}) {
      c.refused(leakyRelu(bad), c.values(2));
      c.refused(elu(bad), c.values(2));
    }
  }

  private static void notFloats(Cases c) {
    Stream.of(GELU_TANH, SILU, elu(1), leakyRelu(1), dropout(0, SEED))
        .forEach(op -> c.refused(op, c.values(2)));
  }

  private static void gradients(Cases c) {
    for (Op op : ActivationOps.GRADIENTS) {
      Stream.concat(ranges(c).stream(), Stream.of(Movement.tile(c.edges(), 5), c.values(2, 0)))
          .forEach(x -> c.add(op, x, c.values(x.dims())));
    }
  }

  private static void kinks(Cases c) {
    Dense x = c.vector(-INF, -0.0, 0, 2);
    c.gives(c.vector(0.25, 0.25, 0.25, 1), Gradients.ofSum(leakyRelu(0.25), 0), x);
    c.gives(c.vector(0, 2, 2, 1), Gradients.ofSum(elu(2), 0), x);
    c.gives(
        c.vector(0, 0.5, 1, 0.5),
        Gradients.ofSum(ElementwiseOps.clip(0, INF), 0),
        c.vector(-INF, -0.0, Math.max(1e-30, Rounding.smallestNormal(c.dtype())), INF));
  }

  private static void smallDropout(Cases c) {
    UnaryCases.onShapes(c, dropout(0.3, SEED));
    c.gives(c.vector(1, -2, INF), dropout(0, SEED), c.vector(1, -2, INF));
    c.gives(c.vector(0, 0, NAN), dropout(1, SEED), c.vector(1, -2, INF));
    for (double bad : new double[] {-0.1, 1.1, NAN}) {
      c.refused(dropout(bad, SEED), c.values(2));
    }
  }

  private static void largeDropout(Cases c) {
    Op dropout = dropout(0.1, SEED);
    Dense x = c.values(Cases.ROWS, 223);
    c.add(dropout, x);
    c.add(
        ActivationOps.gradient(dropout, (input, g) -> dropout.reference().apply(List.of(g))), x, x);
    c.add(ViewOf.ALL.withoutFirst(1).copy().then(dropout), c.values(5, 40));
  }
}

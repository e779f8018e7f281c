package org.isotensor.tck.internal.compute;

import static org.isotensor.tck.internal.compute.Cases.INF;
import static org.isotensor.tck.internal.compute.Cases.NAN;
import static org.isotensor.tck.internal.compute.Family.FLOATS;
import static org.isotensor.tck.internal.compute.ProductOps.LINEAR;
import static org.isotensor.tck.internal.compute.ProductOps.LINEAR_WITH_BIAS;

import java.util.List;
import java.util.stream.Stream;
import org.isotensor.DType;
import org.isotensor.Scope;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Expected;

/** Rule 12.8: the dense layer. */
final class LinearCases {
  private static final int[][] INPUTS = {{3}, {1, 3}, {2, 3}, {2, 5, 3}};

  private LinearCases() {}

  static Stream<Family> families() {
    return Stream.of(
        Family.of("12.8", "linear", FLOATS, LinearCases::small),
        Family.large("12.8", "large linear", FLOATS, LinearCases::large));
  }

  /** Returns calls where these operations are smooth, for the rules about derivatives. */
  static Stream<Family> smooth(String rule, List<DType> dtypes) {
    return Stream.of(
        Family.large(rule, "linear", dtypes, LinearCases::ordinary),
        Family.large(rule, "weights that many steps share", dtypes, LinearCases::recurrent));
  }

  private static void ordinary(Cases c) {
    for (int[] input : INPUTS) {
      c.add(LINEAR, c.values(input), c.values(4, 3));
      c.add(LINEAR_WITH_BIAS, c.values(input), c.values(4, 3), c.values(4));
    }
    c.add(LINEAR_WITH_BIAS, c.values(3, 3), c.values(3, 3), c.values(3));
    c.add(
        LINEAR.ofViews(ViewOf.ALL.swapped(), ViewOf.ALL.swapped()), c.values(3, 2), c.values(3, 4));
  }

  private static void small(Cases c) {
    ordinary(c);
    Dense weights = c.vector(1, 2, 3, 4, 5, 6).reshape(3, 2);
    c.gives(
        c.vector(121, 243, 365),
        LINEAR_WITH_BIAS,
        c.vector(1, 10),
        weights,
        c.vector(100, 200, 300));
    c.gives(c.vector(7, 8), LINEAR_WITH_BIAS, c.values(0), c.values(2, 0), c.vector(7, 8));
    c.add(LINEAR_WITH_BIAS, c.values(0, 3), c.values(2, 3), c.values(2));
    c.add(LINEAR_WITH_BIAS, c.values(2, 3), c.values(0, 3), c.values(0));
    c.add(
        LINEAR_WITH_BIAS,
        c.sprinkled(c.tied(19, 21), 57, NAN, INF, -INF),
        c.sprinkled(c.tied(20, 21), 57, NAN, INF, -INF),
        c.sprinkled(c.tied(20), 5, NAN, INF, -INF));
    c.refused(LINEAR, c.values(2, 3), c.values(3, 2));
    c.refused(LINEAR, c.values(2, 3), c.values(3));
    c.refused(LINEAR, c.values(2, 3), c.values(1, 2, 3));
    c.refused(LINEAR, c.values(), c.values(1, 1));
    c.refused(LINEAR_WITH_BIAS, c.values(2, 3), c.values(4, 3), c.values(1));
    c.refused(LINEAR_WITH_BIAS, c.values(2, 3), c.values(4, 3), c.values(1, 4));
  }

  private static void large(Cases c) {
    c.add(LINEAR_WITH_BIAS, c.values(3, 43, 263), c.values(149, 263), c.values(149));
    c.add(LINEAR_WITH_BIAS, c.values(263), c.values(531, 263), c.values(531));
    c.add(LINEAR_WITH_BIAS, c.values(131, 3), c.values(531, 3), c.values(531));
  }

  /** The backward pass joins three steps of one row at a time here, and then the rest. */
  private static void recurrent(Cases c) {
    for (Op product : List.of(LINEAR, ProductOps.MATMUL)) {
      c.add(repeated(product, 5), c.uniform(-1, 1, 1, 5), c.uniform(-0.6, 0.6, 5, 5));
    }
  }

  private static Op repeated(Op product, int steps) {
    return Op.ofTwo(
            product.name(),
            (x, w) -> {
              try (Scope scope = x.backend().scope()) {
                Tensor state = x;
                for (int step = 0; step < steps; step++) {
                  state = product.call().apply(List.of(state, w));
                }
                return scope.keep(state);
              }
            },
            (x, w) -> {
              Expected state = product.reference().apply(List.of(x, w));
              for (int step = 1; step < steps; step++) {
                state = product.reference().apply(List.of(state.values(), w));
              }
              return state;
            })
        .given(steps + " times");
  }
}

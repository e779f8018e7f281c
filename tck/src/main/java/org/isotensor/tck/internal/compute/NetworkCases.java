package org.isotensor.tck.internal.compute;

import static org.isotensor.tck.internal.compute.Cases.INF;
import static org.isotensor.tck.internal.compute.Cases.NAN;
import static org.isotensor.tck.internal.compute.Family.FLOATS;
import static org.isotensor.tck.internal.compute.Family.NUMBERS;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Dims;
import org.isotensor.tck.internal.compute.reference.Movement;
import org.isotensor.tck.internal.compute.reference.Rounding;

/** Section 12: the matrix product, softmax and normalisation. */
final class NetworkCases {
  private static final double EPSILON = 1e-5;

  private NetworkCases() {}

  static Stream<Family> families() {
    return Stream.of(
        Family.of("12.1", "shapes of matmul", NUMBERS, NetworkCases::productShapes),
        Family.of("12.2", "special values in matmul", FLOATS, NetworkCases::specialProducts),
        Family.large("12.2", "large matmul", NUMBERS, NetworkCases::largeProducts),
        Family.of("12.3", "softmax", FLOATS, c -> exponential(c, AxisOps::softmax)),
        Family.large("12.3", "large softmax", FLOATS, c -> large(c, AxisOps::softmax)),
        Family.of("12.4", "logSoftmax", FLOATS, c -> exponential(c, AxisOps::logSoftmax)),
        Family.large("12.4", "large logSoftmax", FLOATS, c -> large(c, AxisOps::logSoftmax)),
        Family.of("12.5", "masks", FLOATS, NetworkCases::masks),
        Family.of("12.6", "l2Normalize", FLOATS, NetworkCases::l2Normalize),
        Family.large("12.6", "large l2Normalize", FLOATS, c -> large(c, AxisOps::l2Normalize)),
        Family.of("12.7", "layerNorm", FLOATS, NetworkCases::layerNorm),
        Family.large(
            "12.7",
            "large layerNorm",
            FLOATS,
            c -> large(c, axis -> AxisOps.layerNorm(axis, EPSILON))));
  }

  private static void productShapes(Cases c) {
    Op matmul = ProductOps.MATMUL;
    c.gives(
        c.vector(19, 22, 43, 50).reshape(2, 2),
        matmul,
        c.vector(1, 2, 3, 4).reshape(2, 2),
        c.vector(5, 6, 7, 8).reshape(2, 2));
    c.gives(c.scalar(11), matmul, c.vector(1, 2), c.vector(3, 4));
    c.gives(c.filled(0, 2, 3), matmul, c.values(2, 0), c.values(0, 3));
    int[][][] pairs = {
      {{3}, {3, 4}}, {{2, 3}, {3}}, {{3}, {2, 3, 4}}, {{2, 4, 3}, {3}}, {{1, 1}, {1, 1}},
      {{3, 1}, {1, 4}}, {{1, 5}, {5, 1}}, {{0}, {0}}, {{0, 3}, {3, 2}}, {{0, 2, 3}, {3, 2}},
      {{5, 2, 3}, {3, 4}}, {{2, 3}, {5, 3, 4}}, {{5, 2, 3}, {5, 3, 4}}, {{2, 1, 2, 3}, {3, 3, 4}}
    };
    for (int[][] pair : pairs) {
      c.add(matmul, c.values(pair[0]), c.values(pair[1]));
    }
    for (int[] batch : c.shapes(0, c.maxRank() - 2)) {
      int[] sizes = c.random().ints(3, 1, 6).toArray();
      c.add(
          matmul,
          matrices(c, c.broadcastable(batch), sizes[0], sizes[1]),
          matrices(c, c.broadcastable(batch), sizes[1], sizes[2]));
    }
    c.add(
        matmul,
        matrices(c, Dims.splice(c.alternating(0), 0, 2), 2, 3),
        matrices(c, Dims.splice(c.alternating(1), 0, 2), 3, 2));
    c.refused(matmul, c.values(2, 3), c.values(2, 3));
    c.refused(matmul, c.values(2, 1), c.values(3, 2));
    c.refused(matmul, c.values(0, 3), c.values(2, 2));
    c.refused(matmul, c.values(2, 2, 3), c.values(3, 3, 2));
    c.refused(matmul, c.values(), c.values(1, 1));
  }

  private static Dense matrices(Cases c, int[] batch, int rows, int columns) {
    return c.values(Dims.splice(batch, batch.length, 0, rows, columns));
  }

  private static void specialProducts(Cases c) {
    // A kernel that skips zeros, or pads with them, gets these wrong.
    c.gives(c.scalar(NAN), ProductOps.MATMUL, c.vector(0, 1), c.vector(INF, 1));
    c.gives(c.scalar(NAN), ProductOps.MATMUL, c.vector(NAN, 1), c.vector(0, 1));
    for (int n : new int[] {3, 19}) {
      c.add(
          ProductOps.MATMUL,
          c.sprinkled(c.tied(n, n + 2), 3 * n, NAN, INF, -INF),
          c.sprinkled(c.tied(n + 2, n + 1), 3 * n, NAN, INF, -INF));
    }
  }

  private static void largeProducts(Cases c) {
    c.add(ProductOps.MATMUL, c.values(131, 263), c.values(263, 149));
    c.add(ProductOps.MATMUL, c.values(3, 1, 33, 65), c.values(4, 65, 35));
    c.add(ProductOps.MATMUL, c.values(3, 5003), c.values(5003, 2));
    c.add(ProductOps.MATMUL, c.values(263), c.values(263, 531));
    c.add(ProductOps.MATMUL, c.values(531, 263), c.values(263));
    // With a short inner length the bound is tight enough to show factors of lower precision.
    c.add(ProductOps.MATMUL, c.values(131, 3), c.values(3, 531));
  }

  private static void exponential(Cases c, IntFunction<Op> op) {
    ReductionCases.alongAxes(c, op, c::values);
    c.add(op.apply(0), c.values(0, 3));
    Dense far = c.vector(0, -200, 1000, 1001, -1000, -1001, 1e30, -1e30, 1e7, 1e7).reshape(5, 2);
    for (Dense rows : List.of(far, c.uniform(-40, 40, 5, 37), c.uniform(1e4, 1e4 + 9, 5, 37))) {
      c.add(op.apply(1), rows);
      c.add(op.apply(0), Movement.transpose(rows));
    }
  }

  private static void large(Cases c, IntFunction<Op> op) {
    Dense x = c.values(Cases.ROWS, Cases.COLUMNS);
    c.add(op.apply(0), x);
    c.add(op.apply(1), x);
    // Many equal terms make a plain float32 sum drift, as a flat distribution over a vocabulary
    // does.
    Dense flat = c.filled(0.1, 30_000, 2).with(0, 1).with(1, 2);
    c.add(op.apply(0), flat);
    c.add(op.apply(1), Movement.transpose(flat));
    c.add(op.apply(0), c.values(70_001));
  }

  private static void masks(Cases c) {
    Dense rows = c.vector(-INF, 5, -INF, -INF, NAN, 1, INF, 1).reshape(4, 2);
    c.gives(c.vector(0, 1, NAN, NAN, NAN, NAN, NAN, NAN).reshape(4, 2), AxisOps.softmax(1), rows);
    c.gives(
        c.vector(-INF, 0, NAN, NAN, NAN, NAN, NAN, NAN).reshape(4, 2), AxisOps.logSoftmax(1), rows);
    Dense scores = c.values(37, 37);
    Dense causal =
        Dense.ofReals(c.dtype(), scores.dims(), i -> i % 37 < i / 37 ? scores.real(i) : -INF);
    for (int axis = 0; axis < 2; axis++) {
      c.add(AxisOps.softmax(axis), causal);
      c.add(AxisOps.logSoftmax(axis), causal);
    }
  }

  private static void l2Normalize(Cases c) {
    ReductionCases.alongAxes(c, AxisOps::l2Normalize, c::values);
    c.gives(c.vector(0, 0), AxisOps.l2Normalize(0), c.vector(0, 0));
    c.add(AxisOps.l2Normalize(0), c.values(0, 3));
    c.add(AxisOps.l2Normalize(1), c.vector(3, 4, 3e-8, 4e-8, 3e15, 4e15, NAN, 1).reshape(4, 2));
  }

  private static void layerNorm(Cases c) {
    ReductionCases.alongAxes(c, axis -> AxisOps.layerNorm(axis, EPSILON), c::values);
    c.gives(c.vector(0, 0), AxisOps.layerNorm(0, EPSILON), c.vector(4, 4));
    c.add(AxisOps.layerNorm(0, EPSILON), c.values(0, 3));
    c.add(AxisOps.layerNorm(1, 0.5), c.values(3, 4).with(0, NAN));
    // The mean of squares less the squared mean loses every digit here.
    c.add(AxisOps.layerNorm(1, EPSILON), c.uniform(3000, 3002, 3, 37));
    // A mean that is off by one rounding is all that there is to see here.
    for (double constant : new double[] {14.1, -0.3, 1e30}) {
      c.gives(c.filled(0, 768), AxisOps.layerNorm(0, 1e-12), c.filled(constant, 768));
    }
    c.add(
        AxisOps.layerNorm(0, 0),
        c.filled(14.1, 768).with(5, 14.1 * (1 + 4 * Rounding.unit(c.dtype()))));
    // The squares of these are out of range.
    for (double far :
        new double[] {1e20, Rounding.largest(c.dtype()), 4 * Rounding.smallestNormal(c.dtype())}) {
      c.add(AxisOps.layerNorm(0, 0), c.vector(far, -far, 0));
    }
    c.gives(c.filled(NAN, 3), AxisOps.layerNorm(0, EPSILON), c.vector(1, INF, 2));
    Op affine = AxisOps.affineLayerNorm(EPSILON);
    c.add(affine, c.values(2, 3, 7), c.values(7), c.values(7));
    c.add(affine, c.values(3, 7), c.values(), c.values(3, 1));
    c.refused(affine, c.values(3, 7), c.values(3), c.values(7));
    c.refused(AxisOps.layerNorm(0, -1), c.values(3));
    c.refused(AxisOps.layerNorm(0, NAN), c.values(3));
  }
}

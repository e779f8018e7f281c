package org.isotensor.tck.internal.compute;

import static org.isotensor.DType.FLOAT32;
import static org.isotensor.tck.internal.compute.Cases.INF;
import static org.isotensor.tck.internal.compute.Cases.NAN;
import static org.isotensor.tck.internal.compute.Family.FLOATS;
import static org.isotensor.tck.internal.compute.NormOps.batchMean;
import static org.isotensor.tck.internal.compute.NormOps.batchNorm;
import static org.isotensor.tck.internal.compute.NormOps.batchVariance;
import static org.isotensor.tck.internal.compute.NormOps.givenBatchNorm;
import static org.isotensor.tck.internal.compute.NormOps.groupNorm;
import static org.isotensor.tck.internal.compute.NormOps.layerNorm;
import static org.isotensor.tck.internal.compute.NormOps.rmsNorm;

import java.util.List;
import java.util.stream.Stream;
import org.isotensor.DType;
import org.isotensor.tck.internal.compute.NormOps.Normalizing;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Dims;
import org.isotensor.tck.internal.compute.reference.Rounding;

/** Section 16: the normalizations, and through {@link LossCases} what follows from softmax. */
final class NormalizationCases {
  private static final double EPSILON = 1e-5;

  private NormalizationCases() {}

  static Stream<Family> families() {
    return Stream.concat(
        Stream.of(
            Family.large("12.7", "layerNorm of hard rows", FLOATS, NormalizationCases::layers),
            Family.of("16.1", "rmsNorm", FLOATS, NormalizationCases::rms),
            Family.of("16.2", "groupNorm", FLOATS, NormalizationCases::groups),
            Family.of("16.3", "batchNorm", FLOATS, NormalizationCases::batches),
            Family.of("16.3", "batchNorm by given statistics", FLOATS, NormalizationCases::given),
            Family.large("16.3", "batchNorm of hard sets", FLOATS, NormalizationCases::hardBatches),
            Family.large("16.4", "gradients of hard sets", FLOATS, NormalizationCases::gradients),
            Family.large(
                "16.4", "long sums of gradients", List.of(FLOAT32), NormalizationCases::drifting)),
        LossCases.families());
  }

  /** Returns calls where these operations are smooth, for the rules about derivatives. */
  static Stream<Family> smooth(String rule, List<DType> dtypes) {
    return Stream.of(
        Family.large(rule, "rmsNorm, groupNorm and batchNorm", dtypes, NormalizationCases::smooth),
        LossCases.smooth(rule, dtypes));
  }

  private static void smooth(Cases c) {
    c.add(rmsNorm(0.125).forward(), c.values(2, 2, 3), c.values(3));
    c.add(AxisOps.affineLayerNorm(0.125), c.values(2, 3), c.values(1, 3), c.values(3));
    c.add(AxisOps.affineLayerNorm(0.125), c.values(2, 3), c.values(2, 1), c.values());
    addAffine(c, c.values(2, 4, 3), groupNorm(2, 0.125).forward());
    addAffine(c, c.values(3, 2, 2), batchNorm(0.125).forward(), batchMean(0), batchVariance(0));
    addAffine(c, c.values(0, 2, 2), groupNorm(1, 0.125).forward(), batchNorm(0.125).forward());
    addGiven(c, c.values(2, 3, 2));
  }

  /** Sets on which the usual short cuts fail, also mildly, where an adapter has to choose. */
  private static List<Dense> hard(Cases c, int... dims) {
    double far = Math.sqrt(Rounding.largest(c.dtype())) * 8;
    Dense ordinary = c.values(dims);
    return List.of(
        c.uniform(1.2, 3.2, dims),
        c.uniform(7, 9, dims),
        c.uniform(300, 302, dims),
        c.uniform(-1e6, -1e6 + 1, dims),
        c.uniform(-1e-4, 1e-4, dims),
        c.uniform(-1e15, 1e15, dims),
        c.uniform(-far, far, dims),
        c.uniform(-1 / far, 1 / far, dims),
        c.filled(14.1, dims).with(1, 14.1 * (1 + 4 * Rounding.unit(c.dtype()))),
        ordinary.with(0, 1e4));
  }

  private static void layers(Cases c) {
    for (Dense x : hard(c, 3, 37)) {
      c.add(layerNorm(0).forward(), x, c.values(37), c.values(37));
      c.add(layerNorm(EPSILON).forward(), x, c.values(37), c.values(37));
    }
    for (double constant : new double[] {14.1, 1e-3, -7e-3}) {
      Dense zeros = c.filled(0, 771);
      c.gives(zeros, layerNorm(EPSILON).forward(), c.filled(constant, 771), c.values(771), zeros);
    }
  }

  private static void rms(Cases c) {
    Op op = rmsNorm(EPSILON).forward();
    c.gives(c.vector(2, -3), rmsNorm(0).forward(), c.vector(4, -4), c.vector(2, 3));
    c.gives(c.vector(0, 0.5), rmsNorm(14).forward(), c.vector(0, 2), c.vector(1, 1));
    c.gives(c.vector(0, 0), op, c.vector(0, 0), c.vector(1, 2));
    c.gives(c.vector(NAN, NAN), op, c.vector(NAN, 1), c.vector(1, 2));
    c.gives(c.vector(NAN, 0), op, c.vector(INF, 1), c.vector(1, 2));
    c.shapes(1).forEach(dims -> c.add(op, c.values(dims), c.values(dims[dims.length - 1])));
    hard(c, 2, 9).forEach(x -> c.add(rmsNorm(0).forward(), x, c.values(9)));
    c.add(op, c.values(0, 3), c.values(3));
    c.add(op, c.values(3, 0), c.values(0));
    c.refused(op, c.values(2, 3), c.values(2));
    c.refused(op, c.values(2, 3), c.values(1));
    c.refused(op, c.values(), c.values());
    c.refused(rmsNorm(-1).forward(), c.values(3), c.values(3));
  }

  private static void groups(Cases c) {
    c.gives(
        c.vector(9, 22, 33, 36).reshape(1, 4),
        groupNorm(2, 0).forward(),
        c.vector(1, 3, 8, 0).reshape(1, 4),
        c.vector(1, 2, 3, 4),
        c.vector(10, 20, 30, 40));
    for (int[] dims : c.shapes(2)) {
      Op[] all = {groupNorm(1, EPSILON).forward(), groupNorm(dims[1], EPSILON).forward()};
      addAffine(c, c.values(dims), all);
    }
    Op op = groupNorm(2, EPSILON).forward();
    hard(c, 2, 6, 5).forEach(x -> addAffine(c, x, groupNorm(2, 0).forward()));
    addAffine(c, c.values(2, 6, 5).with(7, NAN).with(59, INF), op);
    addAffine(c, c.values(2, 4, 0), op);
    c.refused(op, c.values(2, 3, 2), c.values(3), c.values(3));
    c.refused(op, c.values(2, 4), c.values(2), c.values(4));
    c.refused(op, c.values(4), c.values(4), c.values(4));
    c.refused(groupNorm(0, EPSILON).forward(), c.values(2, 4), c.values(4), c.values(4));
  }

  private static void batches(Cases c) {
    Dense[] stated = {c.vector(1, 0, 3, 8).reshape(2, 2), c.vector(2, 3), c.vector(10, 20)};
    c.gives(c.vector(8, 17, 12, 23).reshape(2, 2), batchNorm(0).forward(), stated);
    c.gives(c.vector(2, 4), batchMean(1), stated);
    c.gives(c.vector(1, 16), batchVariance(0), stated);
    c.shapes(2).forEach(dims -> addBatch(c, c.values(dims), EPSILON));
    addBatch(c, c.values(3, 4, 5).with(7, NAN).with(59, INF), EPSILON);
    addBatch(c, c.values(1, 3), EPSILON);
    addBatch(c, c.values(0, 3, 2), EPSILON);
    Op op = batchNorm(EPSILON).forward();
    c.refused(op, c.values(2, 3, 2), c.values(2), c.values(3));
    c.refused(op, c.values(2, 3, 2), c.values(3), c.values(3, 1));
    c.refused(op, c.values(3), c.values(3), c.values(3));
    c.refused(batchNorm(NAN).forward(), stated);
  }

  private static void hardBatches(Cases c) {
    for (Dense x : hard(c, 3, 2, 11)) {
      addBatch(c, x, 0);
      addBatch(c, x, EPSILON);
    }
    // Many equal terms make a plain float32 sum drift, down the batch and along a plane.
    for (int[] dims : new int[][] {{9001, 2}, {3001, 1, 3}, {1, 1, 20_001}}) {
      addBatch(c, twoLevels(c, dims), EPSILON);
    }
  }

  private static void given(Cases c) {
    Op op = givenBatchNorm(EPSILON);
    Dense one = c.vector(1);
    c.gives(
        c.vector(7, 13).reshape(2, 1),
        givenBatchNorm(1),
        c.vector(3, 7).reshape(2, 1),
        c.vector(3),
        c.vector(10),
        c.vector(5),
        c.vector(3));
    c.shapes(2).forEach(dims -> addGiven(c, c.sprinkled(c.values(dims), 9, NAN, INF)));
    addGiven(c, c.values(0, 3));
    // Folding the mean into the bias loses every digit here.
    c.add(op, c.uniform(1e6, 1e6 + 2, 3, 1, 5), one, one, c.vector(1e6 + 1), c.vector(0.3));
    c.refused(op, c.values(2, 1), one, one, c.values(2), one);
    c.refused(op, c.values(2, 1), one, one, one, c.values());
  }

  private static void gradients(Cases c) {
    for (Dense x : hard(c, 2, 4, 17)) {
      addGradients(c, x, c.values(x.dims()), 0);
    }
    addGradients(c, c.values(2, 4, 17).with(9, NAN), c.values(2, 4, 17).with(130, INF), EPSILON);
  }

  private static void drifting(Cases c) {
    for (int[] dims : new int[][] {{635, 2, 2}, {1270, 2, 2}, {4001, 2, 2}, {1, 2, 10_201}}) {
      addGradients(c, twoLevels(c, dims), c.filled(0.1, dims), EPSILON);
    }
  }

  private static Dense twoLevels(Cases c, int... dims) {
    return Dense.ofReals(c.dtype(), dims, i -> i % 7 == 0 ? 1.7 : 0.1);
  }

  private static void addGradients(Cases c, Dense x, Dense upstream, double epsilon) {
    Dense row = c.values(x.dim(-1));
    Dense channels = c.values(x.dim(1));
    addGradients(c, rmsNorm(epsilon), x, row, upstream);
    addGradients(c, layerNorm(epsilon), x, row, row, upstream);
    addGradients(c, groupNorm(2, epsilon), x, channels, channels, upstream);
    addGradients(c, batchNorm(epsilon), x, channels, channels, upstream);
  }

  private static void addGradients(Cases c, Normalizing norm, Dense... operands) {
    for (int i = 0; i < operands.length - 1; i++) {
      c.add(norm.gradient(i), operands);
    }
  }

  private static void addBatch(Cases c, Dense x, double epsilon) {
    addAffine(c, x, batchNorm(epsilon).forward(), batchMean(epsilon), batchVariance(epsilon));
  }

  private static void addAffine(Cases c, Dense x, Op... ops) {
    for (Op op : ops) {
      c.add(op, x, c.values(x.dim(1)), c.values(x.dim(1)));
    }
  }

  private static void addGiven(Cases c, Dense x) {
    int[] dims = Dims.of(x.dim(1));
    Dense variance = c.uniform(0.5, 2, dims);
    c.add(givenBatchNorm(0.125), x, c.values(dims), c.values(dims), c.values(dims), variance);
  }
}

package org.isotensor.tck.internal.compute;

import static org.isotensor.CrossEntropyOptions.Reduction.NONE;
import static org.isotensor.CrossEntropyOptions.Reduction.SUM;
import static org.isotensor.DType.FLOAT32;
import static org.isotensor.DType.INT32;
import static org.isotensor.DType.INT64;
import static org.isotensor.tck.internal.compute.Cases.INF;
import static org.isotensor.tck.internal.compute.Cases.NAN;
import static org.isotensor.tck.internal.compute.Family.FLOATS;
import static org.isotensor.tck.internal.compute.NormOps.crossEntropy;
import static org.isotensor.tck.internal.compute.NormOps.crossEntropyGradient;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.isotensor.CrossEntropyOptions;
import org.isotensor.DType;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Dims;

/** Rules 16.5 to 16.7: the gradients of softmax, and cross-entropy. */
final class LossCases {
  private static final CrossEntropyOptions MEAN = CrossEntropyOptions.defaults();
  private static final CrossEntropyOptions EACH = MEAN.withReduction(NONE);
  private static final int IGNORED = -100;

  private LossCases() {}

  static Stream<Family> families() {
    return Stream.of(
        Family.large("16.5", "gradients of softmax", FLOATS, LossCases::softmaxGradients),
        Family.of("16.6", "crossEntropy", FLOATS, LossCases::losses).needs(INT32),
        Family.of("16.6", "labels", FLOATS, LossCases::labels).needs(INT32, INT64),
        Family.large("16.7", "gradients of crossEntropy", FLOATS, LossCases::gradients)
            .needs(INT32),
        Family.large("16.7", "flat distributions", List.of(FLOAT32), LossCases::flat).needs(INT32));
  }

  static Family smooth(String rule, List<DType> dtypes) {
    return Family.large(rule, "crossEntropy", dtypes, LossCases::smooth).needs(INT32);
  }

  private static void smooth(Cases c) {
    Dense logits = c.values(2, 3, 2);
    withEachOption(c, logits, (options, targets) -> c.add(crossEntropy(options), logits, targets));
  }

  /**
   * Takes logits with the classes on axis 1. Ignores about one label in four, but not the first.
   */
  private static void withEachOption(
      Cases c, Dense logits, BiConsumer<CrossEntropyOptions, Dense> action) {
    int classes = logits.dim(1);
    CrossEntropyOptions weighted =
        MEAN.withClassWeights(c.random().doubles(classes, 0.1, 2).toArray());
    Dense labels =
        Dense.ofIntegers(
            INT32,
            Dims.splice(logits.dims(), 1, 1),
            i -> i % 4 == 1 ? IGNORED : c.random().nextInt(classes));
    for (Dense targets : List.of(labels, c.uniform(0, 1, logits.dims()))) {
      Stream.of(
              MEAN,
              EACH.withSmoothing(0.25),
              weighted,
              weighted.withSmoothing(0.125).withReduction(SUM))
          .forEach(options -> action.accept(options, targets));
    }
  }

  private static void softmaxGradients(Cases c) {
    Dense masked = c.values(3, 5).with(1, -INF).with(7, -INF);
    for (Dense x : List.of(masked, c.uniform(-40, 40, 5, 37), c.uniform(1e4, 1e4 + 9, 5, 37))) {
      for (int axis = 0; axis < 2; axis++) {
        c.add(NormOps.softmaxGradient(axis), x, c.values(x.dims()));
        c.add(NormOps.logSoftmaxGradient(axis), x, c.values(x.dims()));
      }
    }
    c.add(NormOps.softmaxGradient(1), c.values(0, 3), c.values(0, 3));
    c.gives(c.vector(1, -1), NormOps.logSoftmaxGradient(0), c.vector(0, 2000), c.vector(1, 0));
  }

  private static void losses(Cases c) {
    Dense far = c.vector(0, 200, 1000, 0, -1e30, 1e30).reshape(3, 2);
    c.add(crossEntropy(EACH), far, Dense.integers(INT32, 0, 1, 0));
    c.add(crossEntropy(EACH), far, Dense.integers(INT32, 1, 0, 1));
    c.add(crossEntropy(EACH), c.uniform(1e7, 1e7 + 9, 2, 37), Dense.integers(INT32, 36, 0));
    Dense masked = c.vector(-INF, 5, -INF, 5, -INF, -INF, NAN, 1, INF, 1).reshape(5, 2);
    Dense labels = Dense.integers(INT32, 1, 0, 0, 1, 1);
    c.gives(c.vector(0, INF, NAN, NAN, NAN), crossEntropy(EACH), masked, labels);
    c.gives(c.vector(INF, INF, NAN, NAN, NAN), crossEntropy(EACH.withSmoothing(1)), masked, labels);
    for (int[] dims : List.of(Dims.of(5, 7), Dims.of(2, 3, 2, 2), Dims.of(3, 1), Dims.of(0, 3))) {
      Dense x = c.values(dims);
      withEachOption(c, x, (options, targets) -> c.add(crossEntropy(options), x, targets));
    }
    c.add(crossEntropy(MEAN), c.values(5), Dense.filled(INT32, 3));
    c.add(crossEntropy(EACH.withClassAxis(-1)), c.values(2, 3, 4), Dense.filled(INT32, 3, 2, 3));
    c.refused(crossEntropy(MEAN), c.values(2, 3, 4), Dense.filled(INT32, 0, 2, 3));
    c.refused(crossEntropy(MEAN), c.values(2, 3), c.values(2));
    c.refused(crossEntropy(MEAN), c.values(2, 0), c.values(2, 0));
    c.refused(crossEntropy(MEAN), c.values(), c.values());
    c.refused(crossEntropy(MEAN.withClassWeights(1, 2)), c.values(2, 3), c.values(2, 3));
  }

  private static void labels(Cases c) {
    Dense logits = c.vector(0, 2000, NAN, INF, 4000, 0).reshape(3, 2);
    Dense labels = Dense.integers(INT64, 0, IGNORED, 1);
    c.gives(c.vector(2000, 0, 4000), crossEntropy(EACH), logits, labels);
    c.gives(c.scalar(6000), crossEntropy(MEAN.withReduction(SUM)), logits, labels);
    c.gives(c.scalar(3000), crossEntropy(MEAN), logits, labels);
    c.gives(c.scalar(3500), crossEntropy(MEAN.withClassWeights(1, 3)), logits, labels);
    c.gives(c.vector(1500, 0, 3000), crossEntropy(EACH.withSmoothing(0.5)), logits, labels);
    Dense ones = Dense.integers(INT32, 0, 1, 1);
    c.gives(c.scalar(2000), crossEntropy(MEAN.withIgnoredLabel(1)), logits, ones);
    c.gives(c.scalar(NAN), crossEntropy(MEAN), logits, Dense.filled(INT32, IGNORED, 3));
    for (long label : new long[] {-1, 2, 1L << 32, Long.MIN_VALUE}) {
      c.refused(crossEntropy(MEAN), logits, Dense.integers(INT64, 0, 0, label));
    }
    c.refused(crossEntropy(MEAN.withIgnoredLabel(-1)), logits, labels);
  }

  private static void gradients(Cases c) {
    for (Dense x : List.of(c.uniform(-30, 30, 5, 7), c.uniform(1e4, 1e4 + 9, 2, 3, 5))) {
      withEachOption(
          c,
          x,
          (options, targets) -> {
            int[] dims = options.reduction() == NONE ? Dims.splice(x.dims(), 1, 1) : Dims.of();
            c.add(crossEntropyGradient(options), x, targets, c.values(dims));
          });
    }
    Dense logits = c.vector(0, 2000, NAN, INF, -INF, 0).reshape(3, 2);
    c.gives(
        c.vector(-2, 2, 0, 0, 0, 0).reshape(3, 2),
        crossEntropyGradient(EACH),
        logits,
        Dense.integers(INT32, 0, IGNORED, 1),
        c.vector(2, NAN, 3));
    Dense none = Dense.filled(INT32, IGNORED, 3);
    c.gives(c.filled(0, 3, 2), crossEntropyGradient(MEAN), logits, none, c.scalar(1));
  }

  /** Many equal terms make a plain float32 sum drift, as over a vocabulary early in training. */
  private static void flat(Cases c) {
    for (int[] dims : new int[][] {{1, 10_201, 1}, {1, 1279, 2}, {1, 30_000, 2}}) {
      Dense x = c.filled(0.1, dims).with(0, 1).with(1, 2);
      Dense labels = Dense.filled(INT32, 5, 1, dims[2]);
      c.add(crossEntropy(EACH), x, labels);
      c.add(crossEntropyGradient(MEAN), x, labels, c.scalar(1));
      c.add(NormOps.logSoftmaxGradient(1), x, c.filled(0.1, dims));
    }
  }
}

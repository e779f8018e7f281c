package org.isotensor.tck.internal.coverage;

import static org.isotensor.CrossEntropyOptions.Reduction.NONE;
import static org.isotensor.DType.FLOAT32;
import static org.isotensor.tck.internal.compute.Family.FLOATS;
import static org.isotensor.tck.internal.compute.NormOps.batchNorm;
import static org.isotensor.tck.internal.compute.NormOps.groupNorm;
import static org.isotensor.tck.internal.compute.NormOps.layerNorm;
import static org.isotensor.tck.internal.compute.NormOps.plainLayerNorm;
import static org.isotensor.tck.internal.compute.NormOps.rmsNorm;
import static org.isotensor.tck.internal.coverage.Coupling.STATISTIC;
import static org.isotensor.tck.internal.coverage.Coupling.SUM;
import static org.isotensor.tck.internal.coverage.Input.indices;
import static org.isotensor.tck.internal.coverage.Input.values;
import static org.isotensor.tck.internal.coverage.Row.row;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.isotensor.CrossEntropyOptions;
import org.isotensor.DType;
import org.isotensor.tck.internal.compute.NormOps;
import org.isotensor.tck.internal.compute.Op;
import org.isotensor.tck.internal.compute.reference.Dims;

/** The rows of {@link KernelTable} for the normalizations and the losses. */
final class NormalizationRows {
  private static final double EPSILON = 1e-5;
  private static final List<DType> SINGLE = List.of(FLOAT32);
  private static final CrossEntropyOptions EACH =
      CrossEntropyOptions.defaults().withReduction(NONE);

  /** {@code o} rows of length {@code n}. */
  private static final Form ROWS =
      Form.form("on", "4x6", "7x12", "1029x131", "1x8 3x129 16x256 7x1025 1x33001 33005x3");

  /** {@code o} entries of two groups of {@code c} channels, each with a plane of {@code p}. */
  private static final Form PLANES =
      Form.form(
          "ocp",
          "4x2x3",
          "7x1x18",
          "133x1x1026",
          "16x160x4 8x8x15 1x1x4099 70x3x1 1029x1x128 1036x1x127");

  /** {@code n} classes between outer and inner axes. */
  private static final Form CLASSES =
      Form.form(
          "oni",
          "2x4x6",
          "7x6x6",
          "1029x67x1",
          "8x8x1 3x129x2 16x256x1 3x1031x1 16387x3x1 11005x2x3 1x3x2063 203x33x21");

  private NormalizationRows() {}

  static List<Row> all() {
    return List.of(
        row(
            "normalize",
            rows("12.7", FLOATS, layerNorm(EPSILON).forward(), 2),
            rows("12.7", SINGLE, plainLayerNorm(0.5).forward(), 0),
            rows("16.1", SINGLE, rmsNorm(EPSILON).forward(), 1),
            planes("16.2", groupNorm(2, EPSILON).forward()),
            STATISTIC.of(planes("16.3", batchNorm(EPSILON).forward())),
            STATISTIC.of(planes("16.3", NormOps.batchVariance(EPSILON)))),
        row(
            "normalizeGradient",
            rows("16.4", FLOATS, layerNorm(EPSILON).gradient(0), 2, values("on")),
            SUM.of(rows("16.4", SINGLE, layerNorm(0.5).gradient(1), 2, values("on"))),
            rows("16.4", SINGLE, rmsNorm(EPSILON).gradient(0), 1, values("on")),
            planes("16.4", groupNorm(2, EPSILON).gradient(0), images()),
            STATISTIC.of(planes("16.4", batchNorm(EPSILON).gradient(0), images()))),
        row(
            "softmaxGradient",
            CLASSES.of("16.5", FLOATS, NormOps.softmaxGradient(1), values("oni"), values("oni")),
            CLASSES.of(
                "16.5", SINGLE, NormOps.logSoftmaxGradient(1), values("oni"), values("oni"))),
        row(
            "crossEntropy",
            labelled("16.6", FLOATS, NormOps.crossEntropy(EACH)),
            labelled("16.6", SINGLE, NormOps.crossEntropy(EACH.withSmoothing(0.25)))),
        row(
            "crossEntropyGradient",
            labelled("16.7", FLOATS, NormOps.crossEntropyGradient(EACH), values("oi")),
            labelled(
                "16.7",
                SINGLE,
                NormOps.crossEntropyGradient(EACH.withSmoothing(0.25).withIgnoredLabel(1)),
                values("oi"))));
  }

  private static List<Variant> rows(
      String rule, List<DType> dtypes, Op op, int parameters, Input... rest) {
    return ROWS.of(rule, dtypes, op, inputs(values("on"), values("n"), parameters, rest));
  }

  private static List<Variant> planes(String rule, Op op, Input... rest) {
    Input channels = values(s -> Dims.of(2 * s.length('c')));
    return PLANES.of(rule, SINGLE, op, inputs(images(), channels, 2, rest));
  }

  private static Input images() {
    return values(s -> Dims.of(s.outer(), 2 * s.length('c'), s.length('p')));
  }

  private static List<Variant> labelled(String rule, List<DType> dtypes, Op op, Input... rest) {
    return CLASSES.of(rule, dtypes, op, inputs(values("oni"), indices("oi"), 1, rest));
  }

  private static Input[] inputs(Input first, Input repeated, int times, Input... rest) {
    List<Input> all = new ArrayList<>(List.of(first));
    all.addAll(Collections.nCopies(times, repeated));
    all.addAll(List.of(rest));
    return all.toArray(Input[]::new);
  }
}

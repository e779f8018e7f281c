package org.isotensor.internal.ops;

import java.util.List;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.autodiff.Fusion;
import org.isotensor.internal.host.HostKernels;
import org.isotensor.internal.host.normalization.Targets;
import org.isotensor.internal.runtime.Launch;
import org.isotensor.internal.runtime.Pins;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.transfer.Tabulation;
import org.isotensor.spi.Operand;
import org.jspecify.annotations.Nullable;

/**
 * The losses of one checked call. Its inputs are logits that are not empty, and then the
 * probabilities if there are no labels. Tapes keep only those.
 *
 * @param lanes the logits' shape as {@code [outer, classes, inner]}
 * @param result their shape without the classes
 * @param labels a class for each loss, or -1 if it is ignored
 * @param weights one for each class, or none
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
record CrossEntropy(
    Shape lanes, Shape result, int @Nullable [] labels, double smoothing, double[] weights) {
  static final String OP = "crossEntropy";

  Value losses(List<Tensor> inputs) {
    Value logits = Value.of(inputs.get(0));
    HostKernels<Object> host = logits.core.host;
    int[] offered = offeredLabels();
    Value losses =
        Launch.like(logits, OP, result, lines())
            .offeredIf(offered != null)
            .run(
                pins -> {
                  Operand<Object> x = pins.operand(logits, lanes);
                  Targets targets = targets(pins, inputs);
                  return kernels ->
                      offered != null
                          ? kernels.crossEntropy(x, offered, smoothing)
                          : host.crossEntropy(x, targets);
                });
    new Fusion(logits.core, OP, in -> List.of(defined(in)))
        .derive(
            inputs,
            List.of(losses),
            List.of(),
            (upstream, in, kept, needed) ->
                needed.stream()
                    .map(i -> i == 0 ? gradient(upstream.get(0), in) : forTargets(upstream, in))
                    .toList());
    return losses;
  }

  /** Returns the gradient for the logits. */
  Tensor gradient(Tensor upstream, List<Tensor> inputs) {
    Value logits = Value.of(inputs.get(0));
    HostKernels<Object> host = logits.core.host;
    int[] offered = offeredLabels();
    return Launch.like(logits, OP, logits.shape(), lanes)
        .offeredIf(offered != null)
        .run(
            pins -> {
              Operand<Object> g = pins.operand(Value.of(upstream), lines());
              Operand<Object> x = pins.operand(logits, lanes);
              Targets targets = targets(pins, inputs);
              return kernels ->
                  offered != null
                      ? kernels.crossEntropyGradient(g, x, offered, smoothing)
                      : host.crossEntropyGradient(g, x, targets);
            });
  }

  private Tensor forTargets(List<Tensor> upstream, List<Tensor> inputs) {
    Tensor g = upstream.get(0).reshape(lanes.dim(0), 1, lanes.dim(2));
    return weightedLogarithms(inputs.get(0)).mul(g.mul(smoothing - 1));
  }

  /** The SPI has no class weights, and no probabilities. */
  private int @Nullable [] offeredLabels() {
    return weights.length == 0 ? labels : null;
  }

  private Targets targets(Pins pins, List<Tensor> inputs) {
    if (labels != null) {
      return new Targets(labels, null, smoothing, weights);
    }
    Value given = Value.of(inputs.get(1));
    return new Targets(
        null, given.core.host.elements(pins.operand(given, lanes)), smoothing, weights);
  }

  private Tensor defined(List<Tensor> inputs) {
    Tensor logarithms = weightedLogarithms(inputs.get(0));
    Tensor losses =
        labels == null
            ? logarithms.mul(inputs.get(1).reshape(lanes)).sum(1)
            : atLabels(Value.of(logarithms), labels);
    if (smoothing > 0) {
      losses = losses.mul(1 - smoothing).add(logarithms.mean(1).mul(smoothing));
    }
    int[] all = labels;
    Value x = Value.of(logarithms);
    return losses
        .mul(Tabulation.ofDoubles(x.core, OP, x.dtype(), lines(), i -> counts(all, i) ? -1 : 0))
        .reshape(result);
  }

  private static boolean counts(int @Nullable [] labels, long line) {
    return labels == null || labels[(int) line] >= 0;
  }

  private Tensor atLabels(Value logarithms, int[] all) {
    DType indexType = logarithms.core.holds(DType.INT32) ? DType.INT32 : DType.INT64;
    Shape column = Shape.of(lanes.dim(0), 1, lanes.dim(2));
    Tensor indices =
        Tabulation.ofLongs(logarithms.core, OP, indexType, column, i -> Math.max(0, all[(int) i]));
    return logarithms.takeAlongAxis(indices, 1).reshape(lines());
  }

  private Tensor weightedLogarithms(Tensor logits) {
    Value y = Value.of(logits.reshape(lanes).logSoftmax(1));
    Shape column = Shape.of(weights.length, 1);
    return weights.length == 0
        ? y
        : y.mul(Tabulation.ofDoubles(y.core, OP, y.dtype(), column, i -> weights[(int) i]));
  }

  private Shape lines() {
    return Shape.of(lanes.dim(0), lanes.dim(2));
  }
}

package org.isotensor.tck.internal.arithmetic;

import java.util.Arrays;
import java.util.List;
import org.isotensor.CrossEntropyOptions;
import org.isotensor.CrossEntropyOptions.Reduction;
import org.isotensor.DType;
import org.isotensor.tck.internal.compute.reference.Dims;

/** Cross-entropy and its gradients, as docs/layers/normalization.md defines them. */
final class PlainLoss {
  private final Plain x;
  private final Plain targets;
  private final CrossEntropyOptions options;
  private final int axis;

  /** The shape of the logits, with 1 for the classes. */
  private final int[] lines;

  private final boolean areLabels;

  PlainLoss(Plain logits, Plain targets, CrossEntropyOptions options) {
    this.x = logits;
    this.options = options;
    this.axis = classAxis(logits, options);
    this.lines = Dims.with(logits.dims(), axis, 1);
    this.areLabels = !targets.dtype().isFloat();
    this.targets = areLabels ? targets.reshape(lines) : targets;
  }

  static int classAxis(Plain logits, CrossEntropyOptions options) {
    return Math.floorMod(options.classAxis().orElse(1), logits.rank());
  }

  Plain result() {
    Plain logarithms = Sums.logSoftmax(x, axis);
    Plain all =
        areLabels && options.smoothing() == 0
            ? atLabels(logarithms)
            : Sums.sumKeepDims(q().mul(logarithms), axis).rsub(0);
    Plain losses = Sums.withoutAxes(unlessIgnored(all), axis);
    return options.reduction() == Reduction.NONE ? losses : averaged(Sums.sumAll(losses));
  }

  List<Plain> gradients(Plain upstream) {
    Plain g = options.reduction() == Reduction.NONE ? upstream.reshape(lines) : averaged(upstream);
    Plain p = Sums.softmax(x, axis);
    Plain q = q();
    boolean addsUpToOne = areLabels && options.classWeights().isEmpty();
    Plain ofLogits = (addsUpToOne ? p : p.mul(Sums.sumKeepDims(q, axis))).sub(q).mul(g);
    return areLabels
        ? List.of(unlessIgnored(ofLogits))
        : List.of(
            ofLogits, Sums.logSoftmax(x, axis).mul(weights()).mul(g.mul(options.smoothing() - 1)));
  }

  private Plain q() {
    double s = options.smoothing();
    Plain classes = Plain.of(DType.INT32, alongClasses(), i -> i);
    Plain target = areLabels ? targets.test(classes, (a, b) -> a == b).cast(x.dtype()) : targets;
    return (s == 0 ? target : target.mul(1 - s).add(s / x.dim(axis))).mul(weights());
  }

  private Plain atLabels(Plain logarithms) {
    return Plain.of(
        x.dtype(),
        lines,
        line -> {
          int label = isIgnored(targets.at(line)) ? 0 : (int) targets.at(line);
          int[] index = Dims.with(Dims.unravel(line, lines), axis, label);
          return 0 - logarithms.at(Dims.ravel(index, x.dims())) * weight(label);
        });
  }

  private Plain unlessIgnored(Plain values) {
    return areLabels ? values.zip(targets, (v, label) -> isIgnored(label) ? 0 : v) : values;
  }

  private Plain averaged(Plain sum) {
    if (options.reduction() == Reduction.SUM) {
      return sum;
    }
    return sum.div(
        areLabels
            ? Arrays.stream(targets.values())
                .filter(label -> !isIgnored(label))
                .map(label -> weight((int) label))
                .reduce(0, Double::sum)
            : Dims.size(lines));
  }

  private boolean isIgnored(double label) {
    return (long) label == options.ignoredLabel();
  }

  private Plain weights() {
    return Plain.of(x.dtype(), alongClasses(), this::weight);
  }

  private double weight(int label) {
    return options.classWeights().isEmpty() ? 1 : options.classWeights().get(label);
  }

  private int[] alongClasses() {
    return Dims.with(Dims.padWithOnes(Dims.of(), x.rank()), axis, x.dim(axis));
  }
}

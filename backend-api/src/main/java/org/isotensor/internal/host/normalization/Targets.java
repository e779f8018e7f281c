package org.isotensor.internal.host.normalization;

import static org.isotensor.spi.BinaryOp.ADD;
import static org.isotensor.spi.BinaryOp.MUL;

import java.util.Objects;
import org.isotensor.DType;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elementwise.BinaryLoops;
import org.jspecify.annotations.Nullable;

/**
 * What {@link CrossEntropy} holds logits against: either labels or probabilities.
 *
 * @param labels a class for each line, or -1 if it is ignored
 * @param weights one for each class, or none
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
public record Targets(
    int @Nullable [] labels, @Nullable Elements probabilities, double smoothing, double[] weights) {
  /** Returns whether the weights of each line's logits are known to add up to 1. */
  boolean addUpToOne() {
    return labels != null && weights.length == 0;
  }

  /** Returns whether each target is 1 at its label, and 0 elsewhere. */
  boolean arePlain() {
    return addUpToOne() && smoothing == 0;
  }

  double weightOf(int label) {
    return weights.length == 0 ? 1 : weights[label];
  }

  /** Returns the weight that the logarithm of each of a panel's probabilities has in its loss. */
  Elements of(Panel panel, DType dtype) {
    Elements shares =
        labels != null
            ? new PanelLabels(panel, labels).oneHot(dtype)
            : panel.of(Objects.requireNonNull(probabilities));
    if (smoothing > 0) {
      Elements own = BinaryLoops.view(MUL, shares, panel.constant(dtype, 1 - smoothing));
      shares = BinaryLoops.view(ADD, own, panel.constant(dtype, smoothing / panel.own().length()));
    }
    return weights.length == 0
        ? shares
        : BinaryLoops.view(
            MUL, shares, panel.acrossLines(Elements.of(DType.FLOAT64, weights).as(dtype)));
  }
}

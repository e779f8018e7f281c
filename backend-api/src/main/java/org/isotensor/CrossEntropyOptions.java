package org.isotensor;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * The options of {@link Tensor#crossEntropy(Tensor, CrossEntropyOptions)}: {@code
 * CrossEntropyOptions.defaults().withSmoothing(0.1).withClassAxis(-1)}. They are immutable.
 */
public final class CrossEntropyOptions {
  /** What becomes of the losses, of which there is one for each label. */
  public enum Reduction {
    /**
     * Their sum, divided by the total weight of the labels that are not ignored, or for
     * probabilities by the number of losses.
     */
    MEAN,
    /** Their sum. */
    SUM,
    /** They are the result, in the logits' shape without the classes. */
    NONE
  }

  private static final CrossEntropyOptions DEFAULTS =
      new CrossEntropyOptions(OptionalInt.empty(), -100, 0, List.of(), Reduction.MEAN);

  private final OptionalInt classAxis;
  private final long ignoredLabel;
  private final double smoothing;
  private final List<Double> classWeights;
  private final Reduction reduction;

  private CrossEntropyOptions(
      OptionalInt classAxis,
      long ignoredLabel,
      double smoothing,
      List<Double> classWeights,
      Reduction reduction) {
    this.classAxis = classAxis;
    this.ignoredLabel = ignoredLabel;
    this.smoothing = smoothing;
    this.classWeights = classWeights;
    this.reduction = reduction;
  }

  /**
   * Returns PyTorch's defaults: classes on axis 1, the label -100 ignored, no smoothing, no weights
   * and the mean.
   */
  public static CrossEntropyOptions defaults() {
    return DEFAULTS;
  }

  /** Returns these options with the classes on this axis, such as -1 for a batch of sequences. */
  public CrossEntropyOptions withClassAxis(int axis) {
    return new CrossEntropyOptions(
        OptionalInt.of(axis), ignoredLabel, smoothing, classWeights, reduction);
  }

  /** Returns these options with the label that has no loss and no gradient. It may be a class. */
  public CrossEntropyOptions withIgnoredLabel(long label) {
    return new CrossEntropyOptions(classAxis, label, smoothing, classWeights, reduction);
  }

  /** Returns these options with a share of each target, 0 to 1, spread evenly over all classes. */
  public CrossEntropyOptions withSmoothing(double share) {
    if (!(share >= 0 && share <= 1)) {
      throw new IllegalArgumentException("withSmoothing: share is " + share + ", expected 0 to 1");
    }
    return new CrossEntropyOptions(classAxis, ignoredLabel, share, classWeights, reduction);
  }

  /** Returns these options with a finite weight, 0 or more, for each class; or with none. */
  public CrossEntropyOptions withClassWeights(double... weights) {
    List<Double> copy =
        Arrays.stream(Objects.requireNonNull(weights, "withClassWeights: weights is null"))
            .boxed()
            .toList();
    for (double weight : copy) {
      if (!Double.isFinite(weight) || weight < 0) {
        throw new IllegalArgumentException(
            "withClassWeights: a weight is " + weight + ", expected a finite number, 0 or more");
      }
    }
    return new CrossEntropyOptions(classAxis, ignoredLabel, smoothing, copy, reduction);
  }

  /** Returns these options with this reduction. */
  public CrossEntropyOptions withReduction(Reduction reduction) {
    Objects.requireNonNull(reduction, "withReduction: reduction is null");
    return new CrossEntropyOptions(classAxis, ignoredLabel, smoothing, classWeights, reduction);
  }

  /** Returns the axis of the classes, if one was given. Else it is 1, or 0 for a vector. */
  public OptionalInt classAxis() {
    return classAxis;
  }

  /** Returns the label that is ignored. */
  public long ignoredLabel() {
    return ignoredLabel;
  }

  /** Returns the share of each target that is spread over all classes. */
  public double smoothing() {
    return smoothing;
  }

  /** Returns the weight of each class, or an empty list if all weigh 1. */
  public List<Double> classWeights() {
    return classWeights;
  }

  /** Returns what becomes of the losses. */
  public Reduction reduction() {
    return reduction;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof CrossEntropyOptions that && parts().equals(that.parts());
  }

  @Override
  public int hashCode() {
    return parts().hashCode();
  }

  @Override
  public String toString() {
    return "CrossEntropyOptions[classAxis=%s, ignoredLabel=%d, smoothing=%s, %d class weights, %s]"
        .formatted(
            classAxis.isPresent() ? classAxis.getAsInt() : "default",
            ignoredLabel,
            smoothing,
            classWeights.size(),
            reduction);
  }

  private List<Object> parts() {
    return List.of(classAxis, ignoredLabel, smoothing, classWeights, reduction);
  }
}

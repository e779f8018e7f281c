package org.isotensor.examples.framework;

import org.isotensor.CrossEntropyOptions;
import org.isotensor.DType;
import org.isotensor.Tensor;

/** Scores for logits, whose last axis is the classes, against integer labels. */
public final class Metrics {
  private Metrics() {}

  /** Returns the mean cross-entropy. */
  public static Tensor crossEntropy(Tensor logits, Tensor labels) {
    return logits.crossEntropy(labels, CrossEntropyOptions.defaults().withClassAxis(-1));
  }

  /** Returns the number of labels that have the largest logit. */
  public static long correct(Tensor logits, Tensor labels) {
    return logits.argmax(-1).eq(labels.cast(DType.INT64)).sum().toLong();
  }
}

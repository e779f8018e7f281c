package org.isotensor.benchmarks;

import org.isotensor.benchmarks.models.Run;

/**
 * What a model's first two steps give.
 *
 * @param fall by how much the second lowers the loss. That vouches for the gradients and the
 *     optimizer, and is 0 for a model that is not trained
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
record FirstSteps(float[] answer, float fall) {
  /** Rounding decides the sign of the smallest gradients, and Adam's first step sees only signs. */
  private static final double TOLERANCE = 0.01;

  static FirstSteps of(Run run) {
    float[] first = run.step();
    return new FirstSteps(first, first[0] - run.step()[0]);
  }

  /** Refuses to race against a model that computes something else. */
  void checkAgainst(FirstSteps baseline) {
    Job.checkAnswer(answer, baseline.answer);
    if (!(Math.abs(fall - baseline.fall) <= TOLERANCE * Math.abs(baseline.fall))) {
      throw new IllegalStateException(
          "the loss fell by " + fall + ", the baseline's by " + baseline.fall);
    }
  }
}

package org.isotensor.benchmarks;

import java.util.function.Supplier;

/**
 * One side's way to do some work.
 *
 * @param work does it once, and frees what it made
 * @param answer does it once, and reads the result
 */
record Job(Runnable work, Supplier<float[]> answer) {
  /** The sides add up in different orders. This is relative to the largest element. */
  private static final double TOLERANCE = 1e-4;

  /** Work whose result is a new tensor. */
  static <T> Job making(Peer<T> peer, Supplier<T> result) {
    return new Job(
        () -> peer.release(result.get()),
        () -> {
          T made = result.get();
          float[] values = peer.readBack(made);
          peer.release(made);
          return values;
        });
  }

  /** Work that changes something in place. */
  static Job changing(Runnable change, Supplier<float[]> state) {
    return new Job(
        change,
        () -> {
          change.run();
          return state.get();
        });
  }

  /** Refuses to race against a job that computes something else. */
  void checkAgainst(Job baseline) {
    checkAnswer(answer.get(), baseline.answer.get());
  }

  static void checkAnswer(float[] actual, float[] expected) {
    checkAnswer(actual, expected, TOLERANCE);
  }

  /** The tolerance is a share of the largest magnitude. */
  static void checkAnswer(float[] actual, float[] expected, double tolerance) {
    if (actual.length != expected.length) {
      throw new IllegalStateException(
          "the answer has " + actual.length + " elements, the baseline's " + expected.length);
    }
    double largest = 0;
    for (float value : expected) {
      largest = Math.max(largest, Math.abs(value));
    }
    for (int i = 0; i < actual.length; i++) {
      if (!(Math.abs(actual[i] - expected[i]) <= tolerance * largest)) {
        throw new IllegalStateException(
            "element " + i + " is " + actual[i] + ", the baseline's " + expected[i]);
      }
    }
  }
}

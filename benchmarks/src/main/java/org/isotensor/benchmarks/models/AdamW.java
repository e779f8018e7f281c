package org.isotensor.benchmarks.models;

/** The settings of the optimizer, the same on both sides. */
final class AdamW {
  static final float RATE = 1e-4f;
  static final float DECAY = 0.01f;
  static final float BETA1 = 0.9f;
  static final float BETA2 = 0.999f;
  static final float EPSILON = 1e-8f;

  private int steps;

  /** Counts a step, and returns its learning rate, corrected for moments that start at 0. */
  float nextRate() {
    steps++;
    return (float) (RATE * Math.sqrt(1 - Math.pow(BETA2, steps)) / (1 - Math.pow(BETA1, steps)));
  }
}

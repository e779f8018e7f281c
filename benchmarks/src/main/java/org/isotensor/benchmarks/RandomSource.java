package org.isotensor.benchmarks;

/**
 * A generator of float32 tensors: Isotensor's on one backend, or an engine's own. Each method
 * allocates a tensor and returns what frees it.
 */
interface RandomSource extends AutoCloseable {
  /** The probability of a one in {@link #bernoulli}. */
  float P = 0.9f;

  /** From 0 to 1. */
  Runnable uniform(long... dims);

  Runnable bernoulli(long... dims);

  /** Standard, so that no engine pays for a second pass to scale. */
  Runnable normal(long... dims);

  /** Standard, within two deviations. */
  Runnable truncatedNormal(long... dims);

  @Override
  void close();
}

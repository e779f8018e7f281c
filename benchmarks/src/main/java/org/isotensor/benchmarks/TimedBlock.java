package org.isotensor.benchmarks;

/** Times one piece of work in a block of calls that nothing else interrupts. */
final class TimedBlock {
  /** OpenMP's threads spin on after a call, so earlier work holds a core for a part of this. */
  private static final long UNTIMED_MILLIS = 40;

  private static final long TIMED_MILLIS = 110;

  private TimedBlock() {}

  /** Returns the mean microseconds of a call. */
  static double of(Runnable work) {
    repeat(work, UNTIMED_MILLIS);
    return repeat(work, TIMED_MILLIS);
  }

  /** Calls at least once, and returns the mean microseconds of a call. */
  static double repeat(Runnable work, long millis) {
    long start = System.nanoTime();
    long calls = 0;
    long elapsed;
    do {
      // Batches grow, so that reading the clock adds nothing to a short call.
      for (long batch = 1 + calls / 16; batch > 0; batch--, calls++) {
        work.run();
      }
      elapsed = System.nanoTime() - start;
    } while (elapsed < millis * 1_000_000);
    return (double) elapsed / 1e3 / (double) calls;
  }
}

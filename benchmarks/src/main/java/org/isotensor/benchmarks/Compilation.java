package org.isotensor.benchmarks;

import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;

/**
 * Warms a piece of work up. While the JIT compiles, it takes one of the cores that the work is
 * spread over, and a model runs through enough code to keep it busy for many seconds.
 */
final class Compilation {
  private static final long WINDOW_MILLIS = 2000;
  private static final long QUIET_MILLIS = WINDOW_MILLIS / 20;
  private static final int MOST_WINDOWS = 15;

  private Compilation() {}

  /** Repeats the work until the JIT is all but idle, or for half a minute. */
  static void settle(Runnable work) {
    CompilationMXBean jit = ManagementFactory.getCompilationMXBean();
    for (int window = 0; window < MOST_WINDOWS; window++) {
      long before = jit.getTotalCompilationTime();
      TimedBlock.repeat(work, WINDOW_MILLIS);
      if (jit.getTotalCompilationTime() - before < QUIET_MILLIS) {
        return;
      }
    }
  }
}

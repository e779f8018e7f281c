package org.isotensor.backend.nd4j;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.nd4j.linalg.factory.Nd4j;

/**
 * Limits ND4J's threads. It has one setting for the whole process, so the lowest limit of the open
 * engines holds, and its own comes back when the last one closes.
 */
final class Threads {
  private static final List<Integer> LIMITS = new ArrayList<>();
  private static int ownLoopThreads;
  private static int ownBlasThreads;

  private Threads() {}

  static synchronized void addLimit(int threads) {
    if (LIMITS.isEmpty()) {
      ownLoopThreads = Nd4j.getEnvironment().maxMasterThreads();
      ownBlasThreads = Nd4j.factory().blas().getMaxThreads();
    }
    LIMITS.add(threads);
    apply();
  }

  static synchronized void removeLimit(int threads) {
    LIMITS.remove(Integer.valueOf(threads));
    apply();
  }

  private static void apply() {
    int limit = LIMITS.isEmpty() ? Integer.MAX_VALUE : Collections.min(LIMITS);
    Nd4j.getEnvironment().setMaxMasterThreads(Math.min(limit, ownLoopThreads));
    Nd4j.factory().blas().setMaxThreads(Math.min(limit, ownBlasThreads));
  }
}

package org.isotensor.backend.nd4j;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.nd4j.linalg.cpu.nativecpu.bindings.Nd4jCpu;

/**
 * One of ND4J's thread counts. It belongs to the whole process, so it is lowered only while a call
 * runs, to the lowest limit of the calls in progress.
 */
final class Threads {
  private static final Nd4jCpu.Environment ENVIRONMENT = Nd4jCpu.Environment.getInstance();

  /** The count of ND4J's own loops, which run on OpenMP. */
  static final Threads LOOPS =
      new Threads(ENVIRONMENT::maxMasterThreads, ENVIRONMENT::setMaxMasterThreads);

  static final Threads BLAS = new Threads(BlasThreads::get, BlasThreads::set);

  private final IntSupplier getter;
  private final IntConsumer setter;
  private final List<Integer> limits = new ArrayList<>();
  private volatile boolean lowered;

  // The application may change the count at any time.
  private int applications;
  private int lastSeen;

  private Threads(IntSupplier getter, IntConsumer setter) {
    this.getter = getter;
    this.setter = setter;
  }

  <T extends @Nullable Object> T limitedTo(int threads, Supplier<T> call) {
    if (getter.getAsInt() <= threads && !lowered) {
      return call.get();
    }
    add(threads);
    try {
      return call.get();
    } finally {
      remove(threads);
    }
  }

  private synchronized void add(int threads) {
    lowered = true;
    limits.add(threads);
    apply();
  }

  private synchronized void remove(int threads) {
    limits.remove(Integer.valueOf(threads));
    apply();
    lowered = !limits.isEmpty();
  }

  private void apply() {
    int current = getter.getAsInt();
    if (current != lastSeen) {
      applications = current;
    }
    lastSeen =
        Math.min(limits.isEmpty() ? Integer.MAX_VALUE : Collections.min(limits), applications);
    if (lastSeen != current) {
      setter.accept(lastSeen);
    }
  }
}

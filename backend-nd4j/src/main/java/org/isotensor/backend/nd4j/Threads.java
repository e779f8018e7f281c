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
 * Limits ND4J's threads. Its counts belong to the whole process, so they are lowered only while a
 * call runs, to the lowest limit of the calls in progress.
 */
final class Threads {
  private static final Nd4jCpu.Environment LOOPS = Nd4jCpu.Environment.getInstance();
  private static final List<Count> COUNTS =
      List.of(
          new Count(LOOPS::maxMasterThreads, LOOPS::setMaxMasterThreads),
          new Count(BlasThreads::get, BlasThreads::set));

  private static final List<Integer> LIMITS = new ArrayList<>();
  private static volatile boolean lowered;

  private Threads() {}

  static <T extends @Nullable Object> T limitedTo(int threads, Supplier<T> call) {
    if (areAtMost(threads) && !lowered) {
      return call.get();
    }
    add(threads);
    try {
      return call.get();
    } finally {
      remove(threads);
    }
  }

  private static boolean areAtMost(int threads) {
    for (Count count : COUNTS) {
      if (count.getter.getAsInt() > threads) {
        return false;
      }
    }
    return true;
  }

  private static synchronized void add(int threads) {
    lowered = true;
    LIMITS.add(threads);
    apply();
  }

  private static synchronized void remove(int threads) {
    LIMITS.remove(Integer.valueOf(threads));
    apply();
    lowered = !LIMITS.isEmpty();
  }

  private static void apply() {
    int limit = LIMITS.isEmpty() ? Integer.MAX_VALUE : Collections.min(LIMITS);
    for (Count count : COUNTS) {
      count.limitTo(limit);
    }
  }

  /** One of the process's thread counts, which the application may change at any time. */
  private static final class Count {
    final IntSupplier getter;
    private final IntConsumer setter;
    private int applications;
    private int lastSeen;

    Count(IntSupplier getter, IntConsumer setter) {
      this.getter = getter;
      this.setter = setter;
    }

    void limitTo(int limit) {
      int current = getter.getAsInt();
      if (current != lastSeen) {
        applications = current;
      }
      lastSeen = Math.min(limit, applications);
      if (lastSeen != current) {
        setter.accept(lastSeen);
      }
    }
  }
}

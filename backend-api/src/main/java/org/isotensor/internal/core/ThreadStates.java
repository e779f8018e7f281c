package org.isotensor.internal.core;

import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Each thread's innermost scope and open tape on one backend. */
final class ThreadStates {
  // One for each backend, since several can be open on a thread; an entry is null when unused.
  @SuppressWarnings("ThreadLocalUsage")
  private final ThreadLocal<@Nullable CoreScope> scope = new ThreadLocal<>();

  @SuppressWarnings("ThreadLocalUsage")
  private final ThreadLocal<@Nullable CoreTape> tape = new ThreadLocal<>();

  /** Spares every operation a thread-local look-up while nobody differentiates. */
  private final AtomicInteger openTapes = new AtomicInteger();

  @Nullable CoreScope scope() {
    return scope.get();
  }

  void setScope(@Nullable CoreScope innermost) {
    scope.set(innermost);
  }

  @Nullable CoreTape tape() {
    return openTapes.get() == 0 ? null : tape.get();
  }

  void startTape(CoreTape started) {
    tape.set(started);
    openTapes.incrementAndGet();
  }

  void endTape() {
    tape.remove();
    openTapes.decrementAndGet();
  }
}

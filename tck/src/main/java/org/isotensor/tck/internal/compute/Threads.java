package org.isotensor.tck.internal.compute;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** Runs parts of a check on threads of their own. */
final class Threads {
  private Threads() {}

  /** Runs the tasks at once, waits for all of them, and throws what the first that failed threw. */
  static void runAll(List<Runnable> tasks) {
    CompletableFuture<?>[] running =
        tasks.stream()
            .map(task -> CompletableFuture.runAsync(task, work -> new Thread(work, "tck").start()))
            .toArray(CompletableFuture<?>[]::new);
    try {
      CompletableFuture.allOf(running).join();
    } catch (CompletionException failure) {
      if (failure.getCause() instanceof AssertionError violation) {
        throw violation;
      }
      throw failure;
    }
  }
}

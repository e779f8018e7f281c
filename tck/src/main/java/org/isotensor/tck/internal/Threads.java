package org.isotensor.tck.internal;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Runs a piece of a check on other threads, which have no scope. */
public final class Threads {
  /** How many threads share a backend. */
  public static final int COUNT = 8;

  /** Only a guard against a hang, so far beyond what a loaded machine needs. */
  private static final Duration PATIENCE = Duration.ofMinutes(3);

  private Threads() {}

  /**
   * Starts {@code count} numbered threads together, waits for all, and throws the first failure.
   */
  public static void run(Expect expect, int count, IntConsumer task) {
    CountDownLatch ready = new CountDownLatch(count);
    CountDownLatch done = new CountDownLatch(count);
    AtomicReference<@Nullable Throwable> first = new AtomicReference<>();
    for (int number = 0; number < count; number++) {
      int own = number;
      Thread thread =
          new Thread(
              () -> {
                try {
                  ready.countDown();
                  await(expect, ready);
                  task.accept(own);
                } catch (RuntimeException | Error failure) {
                  first.compareAndSet(null, failure);
                } finally {
                  done.countDown();
                }
              },
              "isotensor-tck-" + own);
      thread.setDaemon(true);
      thread.start();
    }
    await(expect, done);
    Throwable failure = first.get();
    if (failure instanceof Error error) {
      throw error;
    } else if (failure instanceof RuntimeException exception) {
      throw exception;
    }
  }

  /** Waits for a latch, and reports a hang. */
  public static void await(Expect expect, CountDownLatch latch) {
    try {
      expect.that(
          latch.await(PATIENCE.toSeconds(), TimeUnit.SECONDS),
          "threads still run after %d minutes",
          PATIENCE.toMinutes());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("interrupted while waiting for a check's threads", e);
    }
  }
}

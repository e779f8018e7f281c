package org.isotensor.internal.parallel;

import java.lang.reflect.UndeclaredThrowableException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Splits a loop between the calling thread and a backend's own daemon threads. The caller always
 * takes part, so a loop finishes even when the pool is busy, closed, or running this very caller.
 */
public final class Workers implements AutoCloseable {
  private static final long IDLE_SECONDS = 10;

  /** Waking a parked thread takes tens of microseconds, as long as many a whole loop. */
  private static final long NANOS_BEFORE_PARKING = 100_000;

  /** Work on the indices from {@code start}, inclusive, to {@code end}, exclusive. */
  @FunctionalInterface
  public interface RangeTask {
    void run(long start, long end);
  }

  private final int threads;
  private final @Nullable ThreadPoolExecutor pool;

  /** The loop that the threads which are awake should join. */
  private final AtomicReference<@Nullable Loop> latest = new AtomicReference<>();

  private final AtomicInteger watching = new AtomicInteger();

  /** Uses at most {@code threads} threads for one loop, the caller's included. */
  public Workers(int threads) {
    this.threads = threads;
    this.pool = threads == 1 ? null : newPool(threads - 1);
  }

  public int threads() {
    return threads;
  }

  /**
   * Covers {@code [0, count)} with ranges of {@code grain} indices (the last may be shorter), the
   * same ones for any number of threads. No task is running once this returns or throws.
   */
  public void forEach(long count, long grain, RangeTask task) {
    if (pool == null || count <= grain) {
      for (long start = 0; start < count; start += grain) {
        task.run(start, Math.min(count, start + grain));
      }
      return;
    }
    Loop loop = new Loop(count, grain, task);
    long helpers = Math.min(threads, loop.unfinished.getCount()) - 1;
    latest.set(loop);
    for (long i = watching.get(); i < helpers; i++) {
      pool.execute(() -> help(loop));
    }
    loop.run();
    latest.compareAndSet(loop, null);
    loop.await();
  }

  @Override
  public void close() {
    if (pool != null) {
      pool.shutdown();
    }
  }

  private void help(Loop first) {
    for (Loop loop = first; loop != null; loop = watchForAnother()) {
      loop.run();
    }
  }

  @SuppressWarnings("ThreadPriorityCheck") // Yielding is for others' speed, not for correctness.
  private @Nullable Loop watchForAnother() {
    watching.incrementAndGet();
    long start = System.nanoTime();
    Loop loop = openLoop();
    while (loop == null && System.nanoTime() - start < NANOS_BEFORE_PARKING) {
      // Not a busy wait: an engine's own threads may want this core.
      Thread.yield();
      loop = openLoop();
    }
    watching.decrementAndGet();
    // A caller may have counted on this thread just before it stopped watching.
    return loop != null ? loop : openLoop();
  }

  private @Nullable Loop openLoop() {
    Loop loop = latest.get();
    return loop != null && loop.next.get() < loop.count ? loop : null;
  }

  private static ThreadPoolExecutor newPool(int size) {
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(
            size,
            size,
            IDLE_SECONDS,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(size),
            work -> {
              Thread thread = new Thread(work, "isotensor-worker");
              thread.setDaemon(true);
              return thread;
            },
            new ThreadPoolExecutor.DiscardPolicy());
    pool.allowCoreThreadTimeOut(true);
    return pool;
  }

  private static final class Loop implements Runnable {
    private final long count;
    private final long grain;
    private final RangeTask task;
    private final AtomicLong next = new AtomicLong();
    private final CountDownLatch unfinished;
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

    Loop(long count, long grain, RangeTask task) {
      this.count = count;
      this.grain = grain;
      this.task = task;
      this.unfinished = new CountDownLatch(Math.toIntExact((count - 1) / grain + 1));
    }

    @Override
    public void run() {
      for (long start = next.getAndAdd(grain); start < count; start = next.getAndAdd(grain)) {
        try {
          if (failure.get() == null) {
            task.run(start, Math.min(count, start + grain));
          }
        } catch (Throwable e) {
          failure.compareAndSet(null, e);
        } finally {
          unfinished.countDown();
        }
      }
    }

    /** Ignores interrupts: the caller frees the memory that the tasks are using. */
    void await() {
      long start = System.nanoTime();
      while (unfinished.getCount() > 0 && System.nanoTime() - start < NANOS_BEFORE_PARKING) {
        Thread.onSpinWait();
      }
      boolean interrupted = false;
      while (unfinished.getCount() > 0) {
        try {
          unfinished.await();
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
      Throwable thrown = failure.get();
      if (thrown instanceof Error error) {
        throw error;
      }
      if (thrown != null) {
        // Engines in other JVM languages can throw checked exceptions.
        throw thrown instanceof RuntimeException unchecked
            ? unchecked
            : new UndeclaredThrowableException(thrown);
      }
    }
  }
}

package org.isotensor.benchmarks;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.Scope;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.spi.Engine;

/**
 * Eight threads compute on shared tensors while those, and finally the backend, are closed under
 * them. Any exception but {@link IllegalStateException} ends the run.
 */
final class CloseRace {
  private static final int THREADS = 8;
  private static final int SWAPS = 100;
  private static final int SIDE = 64;

  private final ExecutorService threads;
  private final AtomicLong right = new AtomicLong();
  private final AtomicLong refused = new AtomicLong();
  private final AtomicLong wrong = new AtomicLong();
  private long leaked;
  private volatile boolean over;

  CloseRace(ExecutorService threads) {
    this.threads = threads;
  }

  /** Platform threads, and virtual ones where the JDK has them. */
  static Map<String, ExecutorService> kindsOfThreads() {
    Map<String, ExecutorService> kinds =
        new TreeMap<>(Map.of("threads", Executors.newFixedThreadPool(THREADS)));
    if (Runtime.version().feature() >= 21) {
      try {
        kinds.put(
            "virtual threads",
            (ExecutorService)
                Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null));
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("JDK 21 and later have virtual threads", e);
      }
    }
    return kinds;
  }

  void run(String engine) throws InterruptedException, ExecutionException {
    List<Future<?>> users = new ArrayList<>();
    Engine<?> inside;
    over = false;
    try (Backend k = Backends.open(engine)) {
      inside = k.unwrap(Engine.class);
      Semaphore attempts = new Semaphore(0);
      AtomicReferenceArray<Tensor> shared =
          new AtomicReferenceArray<>(new Tensor[] {twos(k), twos(k)});
      for (int i = 0; i < THREADS; i++) {
        users.add(threads.submit(() -> use(k, shared, attempts)));
      }
      for (int swap = 0; swap < SWAPS && attempts.tryAcquire(1, TimeUnit.MINUTES); swap++) {
        shared.get(swap % 2).close();
        if (swap == 0) {
          awaitAFreshAttempt(attempts);
        }
        shared.set(swap % 2, twos(k));
        attempts.drainPermits();
      }
    } finally {
      over = true;
    }
    for (Future<?> user : users) {
      user.get();
    }
    leaked += inside.liveAllocations().orElseThrow();
  }

  /** A race in which nothing was ever refused, or nothing answered, has shown nothing. */
  boolean wasClean() {
    return wrong.get() == 0 && leaked == 0 && right.get() > 0 && refused.get() > 0;
  }

  @Override
  public String toString() {
    return right + " right, " + refused + " refused, " + wrong + " wrong, " + leaked + " leaked";
  }

  /** On a busy machine, no thread might otherwise meet a closed tensor. */
  private static void awaitAFreshAttempt(Semaphore attempts) throws InterruptedException {
    attempts.drainPermits();
    // Each thread may first finish an attempt that it began earlier.
    if (!attempts.tryAcquire(THREADS + 1, 1, TimeUnit.MINUTES)) {
      throw new AssertionError("the threads have stopped computing");
    }
  }

  @SuppressWarnings("ThreadPriorityCheck")
  private void use(Backend k, AtomicReferenceArray<Tensor> shared, Semaphore attempts) {
    while (!over) {
      try (Scope scope = k.scope()) {
        Tensor a = shared.get(0);
        Tensor b = shared.get(1);
        float total = a.matmul(b.transpose()).add(a).reshape(-1).sub(b.reshape(-1)).sum().toFloat();
        (total == 4f * SIDE * SIDE * SIDE ? right : wrong).incrementAndGet();
      } catch (IllegalStateException closed) {
        refused.incrementAndGet();
      }
      attempts.release();
      Thread.yield(); // Virtual threads are not time-sliced, and all eight must get a turn.
    }
  }

  private static Tensor twos(Backend k) {
    return k.constant(2, Shape.of(SIDE, SIDE));
  }
}

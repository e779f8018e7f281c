package org.isotensor.internal.memory;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.isotensor.Backend;
import org.isotensor.BackendOptions;
import org.isotensor.MemoryLimitException;
import org.isotensor.Scope;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.TestEngine;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What happens to tensors that are dropped without being closed. */
@Timeout(300)
class ReclamationTest {
  private static final Shape KIBIBYTE = Shape.of(256);

  @Test
  void threadsThatDropTensorsAreNeverRefused() throws Exception {
    int threads = 8;
    int drops = 200;
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try (Backend k = new TestEngine(true).open(limit(2 * threads))) {
      Callable<Long> dropping =
          () -> {
            long made = 0;
            for (int i = 0; i < drops; i++) {
              made += k.constant(1, KIBIBYTE).shape().rank();
            }
            return made;
          };
      for (Future<Long> made : pool.invokeAll(Collections.nCopies(threads, dropping))) {
        assertThat(made.get()).isEqualTo(drops);
      }
      assertThat(k.peakBytes()).isLessThanOrEqualTo(2L * threads * 1024);
    } finally {
      pool.shutdown();
    }
  }

  @Test
  void aRefusalLeavesTheRoomToSmallerResults() {
    try (Backend k = new TestEngine(true).open(limit(3));
        Tensor held = k.constant(1, Shape.of(2, 256))) {
      assertThatThrownBy(held::neg)
          .isInstanceOf(MemoryLimitException.class)
          .hasMessageStartingWith("neg: the result needs 2048 bytes with 2048 live");
      try (Tensor fits = k.constant(1, KIBIBYTE)) {
        assertThat(k.liveBytes()).isEqualTo(2048 + fits.shape().size() * Float.BYTES);
      }
    }
  }

  @Test
  void aScopeEndsOnlyOnceTheReaperHasFreedWhatItTookFromIt() {
    Thread closer = Thread.currentThread();
    List<Tensor> held = new ArrayList<>();
    CountDownLatch reaping = new CountDownLatch(1);
    CountDownLatch measured = new CountDownLatch(1);
    // While the scope frees its first tensor, the reaper takes the second and is slow to free it.
    TestEngine engine =
        new TestEngine(true) {
          @Override
          public void release(Object handle) {
            if (Thread.currentThread() == closer) {
              held.clear();
              do {
                System.gc();
              } while (!opens(reaping, 100));
            } else {
              reaping.countDown();
              opens(measured, 500);
            }
          }
        };
    try (Backend k = engine.open()) {
      try (Scope unused = k.scope()) {
        held.add(k.constant(1, KIBIBYTE));
        held.add(k.constant(2, KIBIBYTE));
      }
      assertThat(held).as("dropped during the close").isEmpty();
      assertThat(k.liveBytes()).isZero();
      measured.countDown();
    }
  }

  private static boolean opens(CountDownLatch latch, long milliseconds) {
    try {
      return latch.await(milliseconds, MILLISECONDS);
    } catch (InterruptedException e) {
      return true;
    }
  }

  private static BackendOptions limit(int kibibytes) {
    return BackendOptions.defaults().withMaxBytes(kibibytes * 1024L);
  }
}

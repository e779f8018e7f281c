package org.isotensor.backend.djl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import ai.djl.pytorch.jni.JniUtils;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.isotensor.Backend;
import org.isotensor.BackendOptions;
import org.isotensor.Backends;
import org.isotensor.DType;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ThreadLimitTest {
  private static final int OWN = 3;

  private int before;

  @BeforeEach
  void setTheApplicationsCount() {
    Startup.run();
    before = JniUtils.getNumThreads();
    JniUtils.setNumThreads(OWN);
  }

  @AfterEach
  void restoreIt() {
    JniUtils.setNumThreads(before);
  }

  static ThreadLimit[] ways() {
    Startup.run();
    return new ThreadLimit[] {ThreadLimit.BEST, ThreadLimit.THROUGH_DJL};
  }

  @ParameterizedTest
  @MethodSource("ways")
  void lowersTheCountOnlyWhileTheKernelRuns(ThreadLimit way) {
    assertThat(way.<Integer>run(2, JniUtils::getNumThreads)).isEqualTo(2);
    assertThat(way.<Integer>run(OWN, JniUtils::getNumThreads)).isEqualTo(OWN);
    assertThat(way.<Integer>run(OWN + 1, JniUtils::getNumThreads)).isEqualTo(OWN);
    assertThatIllegalStateException()
        .isThrownBy(
            () ->
                way.run(
                    1,
                    () -> {
                      throw new IllegalStateException();
                    }));

    assertThat(JniUtils.getNumThreads()).isEqualTo(OWN);
    assertThat(countOfANewThread()).isEqualTo(OWN);
  }

  @Test
  void aBackendsKernelsRunWithItsCount() {
    try (Backend k = Backends.open("djl", BackendOptions.defaults().withThreads(1))) {
      AtomicInteger seen = new AtomicInteger();
      DjlEngine engine = k.unwrap(DjlEngine.class);
      engine.release(
          engine.compute(
              DType.BOOL,
              s -> {
                seen.set(JniUtils.getNumThreads());
                return s.empty(DType.BOOL);
              }));

      assertThat(seen).hasValue(1);
    }
  }

  @Test
  @EnabledOnOs(value = OS.LINUX, architectures = "amd64")
  void aThreadThatStartsDuringAKernelGetsTheApplicationsCount() {
    assertThat(ThreadLimit.BEST.<Integer>run(1, ThreadLimitTest::countOfANewThread)).isEqualTo(OWN);
  }

  @Test
  @EnabledOnOs(value = OS.LINUX, architectures = "amd64")
  @EnabledForJreRange(min = JRE.JAVA_21)
  void aVirtualThreadThatBlocksInAKernelLeavesEveryCarriersCount() throws Exception {
    Callable<Integer> task =
        () -> {
          ThreadLimit.BEST.run(
              1,
              () -> {
                LockSupport.parkNanos(100_000);
                return null;
              });
          return JniUtils.getNumThreads();
        };
    ExecutorService threads =
        (ExecutorService) Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);

    for (Future<Integer> count : threads.invokeAll(Collections.nCopies(200, task))) {
      assertThat(count.get()).isEqualTo(OWN);
    }
  }

  private static int countOfANewThread() {
    return CompletableFuture.supplyAsync(JniUtils::getNumThreads, task -> new Thread(task).start())
        .join();
  }
}

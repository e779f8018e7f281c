package org.isotensor.internal.parallel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class WorkersTest {
  private final Workers workers = new Workers(4);

  @AfterEach
  void close() {
    workers.close();
  }

  @Test
  void coversEveryIndexOnceEvenWhenNestedOrClosed() {
    AtomicIntegerArray visits = new AtomicIntegerArray(1000);
    Runnable visitAll =
        () ->
            workers.forEach(
                10,
                1,
                (row, unused) ->
                    workers.forEach(
                        100,
                        7,
                        (start, end) ->
                            LongStream.range(start, end)
                                .forEach(i -> visits.incrementAndGet((int) (100 * row + i)))));
    visitAll.run();
    workers.close();
    visitAll.run();
    assertThat(IntStream.range(0, 1000).map(visits::get)).containsOnly(2);
  }

  @Test
  void aFailureArrivesOnlyAfterEveryTaskHasStopped() {
    AtomicInteger running = new AtomicInteger();
    assertThatThrownBy(
            () ->
                workers.forEach(
                    64,
                    1,
                    (start, end) -> {
                      if (start == 8) {
                        throw new ArithmeticException("task 8");
                      }
                      running.incrementAndGet();
                      java.util.concurrent.locks.LockSupport.parkNanos(5_000_000);
                      running.decrementAndGet();
                    }))
        .hasMessage("task 8");
    assertThat(running).hasValue(0);
  }

  @Test
  void aCheckedExceptionFromAnotherLanguageIsNotLost() {
    assertThatThrownBy(
            () ->
                workers.forEach(
                    64,
                    1,
                    (start, end) -> WorkersTest.<RuntimeException>raise(new IOException("disk"))))
        .hasRootCauseMessage("disk");
  }

  @SuppressWarnings("unchecked")
  private static <T extends Throwable> void raise(Throwable checked) throws T {
    throw (T) checked;
  }

  @Test
  void anInterruptIsKeptAndDoesNotCutTheLoopShort() {
    AtomicLong covered = new AtomicLong();
    Thread.currentThread().interrupt();
    workers.forEach(1000, 3, (start, end) -> covered.addAndGet(end - start));
    assertThat(Thread.interrupted()).isTrue();
    assertThat(covered).hasValue(1000);
  }
}

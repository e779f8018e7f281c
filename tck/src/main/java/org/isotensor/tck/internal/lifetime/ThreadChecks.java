package org.isotensor.tck.internal.lifetime;

import static org.isotensor.DType.FLOAT32;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.Check;
import org.isotensor.tck.internal.Context;
import org.isotensor.tck.internal.Elements;
import org.isotensor.tck.internal.Expect;
import org.isotensor.tck.internal.Handle;
import org.isotensor.tck.internal.Samples;
import org.isotensor.tck.internal.Threads;

/** One backend, many threads. */
final class ThreadChecks {
  private static final Shape SHAPE = Shape.of(31, 33);
  private static final Elements SHARED = Samples.counting(FLOAT32, SHAPE);
  private static final int ROUNDS = 40;

  private ThreadChecks() {}

  static List<Check> all() {
    return List.of(
        Check.of(
            "5.10", "threads write disjoint ranges of one handle", ThreadChecks::disjointWrites),
        Check.of("5.10", "a handle outlives the thread that allocated it", ThreadChecks::handOver),
        Check.of("5.10", "threads share a backend and a tensor", ThreadChecks::sharing),
        Check.of("5.11", "a tensor is closed under its readers", ThreadChecks::racingTensor),
        Check.of("5.11", "a backend is closed under its users", ThreadChecks::racingBackend));
  }

  private static void disjointWrites(Context c) {
    int piece = 61;
    int pieces = Threads.COUNT * ROUNDS;
    Shape shape = Shape.of(pieces, piece);
    for (DType dtype : c.backend().dtypes()) {
      Elements values = Samples.counting(dtype, shape);
      Expect expect = c.expect("write from " + Threads.COUNT + " threads").with(dtype).shape(shape);
      try (Handle handle = Handle.allocate(c.engine(), dtype, shape)) {
        expect.succeeds(
            () ->
                Threads.run(
                    expect,
                    Threads.COUNT,
                    thread -> {
                      for (int at = thread * piece;
                          at < values.size();
                          at += Threads.COUNT * piece) {
                        handle.write(at, values.range(at, at + piece));
                      }
                    }));
        expect.bits(values, handle.read());
      }
    }
  }

  private static void handOver(Context c) {
    Expect expect = c.expect("a handle from another thread").shape(SHAPE);
    List<Handle> made = new ArrayList<>();
    expect.succeeds(
        () -> {
          Threads.run(expect, 1, thread -> made.add(Handle.of(c.engine(), SHARED, SHAPE)));
          expect.bits(SHARED, made.get(0).read());
          Threads.run(expect, 1, thread -> made.get(0).close());
        });
  }

  private static void sharing(Context c) {
    Backend k = c.backend();
    Tensor shared = SHARED.upload(k, SHAPE);
    Expect expect = c.expect("tensor").with("on " + Threads.COUNT + " threads");
    expect.succeeds(
        () ->
            Threads.run(
                expect,
                Threads.COUNT,
                thread -> {
                  for (int round = 0; round < ROUNDS; round++) {
                    work(expect, shared, thread * ROUNDS + round);
                  }
                }));
  }

  /** Reads a shared tensor and makes others, whose values depend on {@code number}. */
  private static void work(Expect expect, Tensor shared, int number) {
    Backend k = shared.backend();
    Elements own = Samples.counting(FLOAT32, SHARED.size(), number * 2000);
    try (Tensor uploaded = own.upload(k, SHAPE);
        Tensor filled = k.constant(number, SHAPE);
        Tensor flat = shared.reshape(-1);
        Tensor sum = shared.add(filled)) {
      expect.tensor(own, SHAPE, uploaded);
      expect.with("reshape").tensor(SHARED, Shape.of(SHARED.size()), flat);
      expect.with("add").tensor(Samples.counting(FLOAT32, SHARED.size(), number + 1), SHAPE, sum);
    }
  }

  private static void racingTensor(Context c) {
    for (int round = 0; round < 15; round++) {
      Tensor shared = SHARED.upload(c.backend(), SHAPE);
      race(c.expect("tensor").with("closed by another thread"), shared, shared::close);
    }
  }

  private static void racingBackend(Context c) {
    Expect expect = c.expect("tensor").with("while another thread closes the backend");
    for (int round = 0; round < 5; round++) {
      Backend k = c.open(options -> options);
      race(expect, SHARED.upload(k, SHAPE), k::close);
      expect.equal("live bytes afterwards", 0, k.liveBytes());
    }
  }

  /** Lets three threads work until they are refused, and closes once they are busy. */
  private static void race(Expect expect, Tensor shared, Runnable close) {
    CountDownLatch busy = new CountDownLatch(3);
    AtomicBoolean closed = new AtomicBoolean();
    expect.succeeds(
        () ->
            Threads.run(
                expect,
                4,
                thread -> {
                  if (thread == 0) {
                    Threads.await(expect, busy);
                    try {
                      close.run();
                    } finally {
                      closed.set(true);
                    }
                    return;
                  }
                  try {
                    work(expect, shared, thread);
                  } finally {
                    busy.countDown();
                  }
                  workUntilRefused(expect, shared, thread, closed);
                }));
  }

  private static void workUntilRefused(
      Expect expect, Tensor shared, int number, AtomicBoolean closed) {
    try {
      boolean wasClosed;
      do {
        wasClosed = closed.get();
        work(expect, shared, number);
      } while (!wasClosed);
    } catch (IllegalStateException refusal) {
      expect.that(
          String.valueOf(refusal.getMessage()).contains("closed"),
          "expected a message that says \"closed\", actual %s",
          refusal);
      return;
    }
    throw expect.violation("expected IllegalStateException after close, but nothing was thrown");
  }
}

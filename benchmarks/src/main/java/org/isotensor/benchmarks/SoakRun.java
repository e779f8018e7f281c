package org.isotensor.benchmarks;

import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.isotensor.Backend;
import org.isotensor.BackendOptions;
import org.isotensor.Backends;
import org.isotensor.MemoryLimitException;
import org.isotensor.Scope;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.random.Seed;
import org.isotensor.spi.Engine;

/**
 * Puts one engine under load, prints a line for each trial, and fails on any that is not steady.
 */
final class SoakRun {
  private static final Shape FOUR_MEGABYTES = Shape.of(1 << 20);

  /** Room for the JIT compiler and the allocator's arenas. */
  private static final long FLAT_MEBIBYTES = 48;

  /** The core asks for a collection at 512 MiB, and the allocator keeps some of what is freed. */
  private static final long DROPPED_MEBIBYTES = 1280;

  /** The allocator takes some dozens of large blocks before it reuses them. */
  private static final int LEAST_WARM_UP = 100;

  private static final int STRETCHES = 10;

  private final String engine;
  private final int divisor;
  private boolean steady = true;

  private SoakRun(String engine, int divisor) {
    this.engine = engine;
    this.divisor = divisor;
  }

  /** Takes the engine, and the number that each trial's rounds are divided by. */
  public static void main(String[] args) throws InterruptedException, ExecutionException {
    SoakRun run = new SoakRun(args[0], Integer.parseInt(args[1]));
    run.memory();
    run.threads();
    System.exit(run.steady ? 0 : 1);
  }

  private void memory() {
    try (Backend k = Backends.open(engine)) {
      flat("create and close 4 MB", 100_000, round -> k.constant(round, FOUR_MEGABYTES).close());
      flat("ten small mixed operations", 100_000, round -> tenSmallOperations(k, round));
      Engine<?> inside = k.unwrap(Engine.class);
      long left = k.liveTensors() + inside.liveAllocations().orElseThrow();
      report("tensors and allocations left", 1, Long.toString(left), left == 0);
    }
    try (Backend k = Backends.open(engine, BackendOptions.defaults().withMaxBytes(10 << 20))) {
      flat("refuse at the limit, then go on", 1_000, round -> refuseAndGoOn(k));
    }
    flat(
        "open and close the backend",
        1_000,
        round -> {
          try (Backend k = Backends.open(engine)) {
            k.randomUniform(FOUR_MEGABYTES, 0, 1, Seed.of(round)).sum();
          }
        });
    try (Backend k = Backends.open(engine)) {
      int rounds = Math.max(1_000, 10_000 / divisor);
      long before = ResidentMemory.mebibytes();
      IntStream.range(0, rounds).forEach(round -> k.constant(round, FOUR_MEGABYTES));
      long growth = ResidentMemory.peakMebibytes() - before;
      report(
          "drop 4 MB without closing",
          rounds,
          "peak " + growth + " MiB above the start",
          growth <= DROPPED_MEBIBYTES);
    }
  }

  private void threads() throws InterruptedException, ExecutionException {
    int rounds = 200 / divisor;
    for (Map.Entry<String, ExecutorService> kind : CloseRace.kindsOfThreads().entrySet()) {
      CloseRace race = new CloseRace(kind.getValue());
      for (int round = 0; round < rounds; round++) {
        race.run(engine);
      }
      kind.getValue().shutdown();
      report("close under 8 " + kind.getKey(), rounds, race.toString(), race.wasClean());
    }
  }

  /**
   * Compares resident memory at the end with that after warm-up, a fifth of the rounds. A short run
   * ends before the allocator has settled, so it looks for growth in most of its stretches instead:
   * a leak shows in all of them, and the allocator's step in one.
   */
  private void flat(String trial, int fullRounds, IntConsumer round) {
    int rounds = Math.max(2 * LEAST_WARM_UP, fullRounds / divisor);
    int warmUp = Math.max(LEAST_WARM_UP, rounds / 5);
    IntStream.range(0, warmUp).forEach(round);
    long warm = ResidentMemory.mebibytes();
    long end = warm;
    long[] growths = new long[STRETCHES];
    int length = (rounds - warmUp) / STRETCHES;
    for (int i = 0; i < STRETCHES; i++) {
      IntStream.range(warmUp + i * length, warmUp + (i + 1) * length).forEach(round);
      growths[i] = ResidentMemory.mebibytes() - end;
      end += growths[i];
    }
    Arrays.sort(growths);
    long growth = divisor == 1 ? end - warm : STRETCHES * growths[STRETCHES / 2 - 1];
    report(trial, rounds, "resident " + warm + " to " + end + " MiB", growth <= FLAT_MEBIBYTES);
  }

  /** Shapes and scalars vary, since engines cache by them. */
  private static void tenSmallOperations(Backend k, int round) {
    try (Scope scope = k.scope()) {
      Tensor x = k.randomNormal(Shape.of(1 + round % 13, 1 + round % 7), 0, 1, Seed.of(round));
      Tensor scores = x.add(round).tanh().matmul(x.transpose()).softmax(-1);
      scores.gather(scores.argmax(0), 0).slice(0, 0, 1).sum().toFloat();
    }
  }

  private static void refuseAndGoOn(Backend k) {
    try (Tensor held = k.constant(1, FOUR_MEGABYTES)) {
      try {
        held.tile(3).close();
        throw new AssertionError("12 MB were allocated under a limit of 10");
      } catch (MemoryLimitException refused) {
        held.neg().close();
      }
    }
  }

  private void report(String trial, int rounds, String outcome, boolean passed) {
    steady &= passed;
    System.out.printf(
        Locale.ROOT,
        "%-10s  %-32s %,8d x  %-6s %s%n",
        engine,
        trial,
        rounds,
        passed ? "ok" : "FAILED",
        outcome);
  }
}

package org.isotensor.benchmarks;

import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.function.IntConsumer;
import java.util.regex.Pattern;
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

  /** Room for the JIT compiler, and for freed blocks that the allocator keeps to use again. */
  private static final long FLAT_MEBIBYTES = 48;

  /** Room for an engine's code to be paged in, and for its caches to fill. */
  private static final long WARM_UP_MEBIBYTES = 128;

  /** The core asks for a collection at 512 MiB, and the allocator keeps some of what is freed. */
  private static final long DROPPED_MEBIBYTES = 1280;

  private final String engine;
  private final boolean brief;
  private final Pattern wanted;
  private boolean steady = true;

  private SoakRun(String engine, boolean brief, Pattern wanted) {
    this.engine = engine;
    this.brief = brief;
    this.wanted = wanted;
  }

  /** Takes the engine, whether to run the short form, and a pattern for the trials' names. */
  public static void main(String[] args) throws InterruptedException, ExecutionException {
    SoakRun run = new SoakRun(args[0], Boolean.parseBoolean(args[1]), Pattern.compile(args[2]));
    run.sameShapes();
    run.newShapes();
    run.dropped();
    run.threads();
    System.exit(run.steady ? 0 : 1);
  }

  private void sameShapes() {
    try (Backend k = Backends.open(engine)) {
      flat(
          "create and close 4 MB",
          rounds(4_000, 100_000),
          round -> k.constant(round, FOUR_MEGABYTES).close());
      flat(
          "ten small mixed operations",
          rounds(3_000, 100_000),
          round -> tenSmallOperations(k, round));
      nothingIsLeft(k);
    }
    try (Backend k = Backends.open(engine, BackendOptions.defaults().withMaxBytes(10 << 20))) {
      flat("refuse at the limit, then go on", rounds(200, 1_000), round -> refuseAndGoOn(k));
    }
    flat(
        "open and close the backend",
        rounds(200, 1_000),
        round -> {
          try (Backend k = Backends.open(engine)) {
            k.randomUniform(FOUR_MEGABYTES, 0, 1, Seed.of(round)).sum();
          }
        });
  }

  private void newShapes() {
    try (Backend k = Backends.open(engine)) {
      flat(
          "new shapes: small operations",
          rounds(2_000, 20_000),
          round -> ChangingShapes.smallOperations(k, round));
      flat(
          "new shapes: products and windows",
          // The warm-up must fill oneDNN's cache of 1,024 compiled kernels.
          rounds(2_200, 20_000),
          round -> ChangingShapes.productsAndWindows(k, round));
      flat(
          "new shapes: up to 100,000 rows",
          rounds(400, 5_000),
          round -> ChangingShapes.manyRows(k, round));
      nothingIsLeft(k);
    }
  }

  private void dropped() {
    String trial = "drop 4 MB without closing";
    if (skips(trial)) {
      return;
    }
    try (Backend k = Backends.open(engine)) {
      int rounds = rounds(1_000, 10_000);
      long before = ResidentMemory.mebibytes();
      IntStream.range(0, rounds).forEach(round -> k.constant(round, FOUR_MEGABYTES));
      long growth = ResidentMemory.peakMebibytes() - before;
      report(trial, rounds, "peak " + growth + " MiB above the start", growth <= DROPPED_MEBIBYTES);
    }
  }

  private void threads() throws InterruptedException, ExecutionException {
    String trial = "close under 8 ";
    if (skips(trial)) {
      return;
    }
    int rounds = rounds(4, 200);
    for (Map.Entry<String, ExecutorService> kind : CloseRace.kindsOfThreads().entrySet()) {
      CloseRace race = new CloseRace(kind.getValue());
      for (int round = 0; round < rounds; round++) {
        race.run(engine);
      }
      kind.getValue().shutdown();
      report(trial + kind.getKey(), rounds, race.toString(), race.wasClean());
    }
  }

  private boolean skips(String trial) {
    return !wanted.matcher(trial).find();
  }

  private int rounds(int inShortForm, int inFullForm) {
    return brief ? inShortForm : inFullForm;
  }

  /** Bounds the growth of resident memory in the first half of the rounds, and in the second. */
  private void flat(String trial, int rounds, IntConsumer round) {
    if (skips(trial)) {
      return;
    }
    int warmUp = rounds / 2;
    long cold = ResidentMemory.mebibytes();
    IntStream.range(0, warmUp).forEach(round);
    long warm = ResidentMemory.mebibytes();
    IntStream.range(warmUp, rounds).forEach(round);
    long end = ResidentMemory.mebibytes();
    report(
        trial,
        rounds,
        "resident " + cold + ", after warm-up " + warm + ", at the end " + end + " MiB",
        warm - cold <= WARM_UP_MEBIBYTES && end - warm <= FLAT_MEBIBYTES);
  }

  private void nothingIsLeft(Backend k) {
    Engine<?> inside = k.unwrap(Engine.class);
    long left = k.liveTensors() + inside.liveAllocations().orElseThrow();
    report("tensors and allocations left", 1, Long.toString(left), left == 0);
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

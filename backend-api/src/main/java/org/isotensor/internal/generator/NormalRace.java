package org.isotensor.internal.generator;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.isotensor.random.Distribution;

/**
 * Chooses between the two float32 normal samplers, whose bits are the same.
 *
 * <p>Vector API code is a hundred times slower than plain loops until the optimizing compiler
 * reaches it, and stays so on some JVMs and processors. So no caller runs it cold: the first large
 * draw starts a thread that races the two for a few seconds at most, and only a win switches it on.
 */
final class NormalRace {
  // Read at run time: to require the module would give every user a compiler warning.
  private static final boolean VECTOR_API_READABLE =
      ModuleLayer.boot()
          .findModule("jdk.incubator.vector")
          .map(NormalRace.class.getModule()::addReads)
          .isPresent();

  private static final long RACE_NANOS = TimeUnit.SECONDS.toNanos(5);
  private static final int BLOCKS = 256;
  private static final int TILES_PER_HEAT = 64;
  private static final int WINS_IN_A_ROW = 8;

  private static final AtomicBoolean started = new AtomicBoolean();
  private static volatile boolean vectorsWon;

  private NormalRace() {}

  static Sampler sampler(Distribution.Normal normal, int capacity) {
    if (VECTOR_API_READABLE && capacity == Blocks.PER_TILE) {
      if (vectorsWon) {
        return new VectorNormal32(normal, capacity);
      }
      if (!started.getAndSet(true) && hasOptimizingCompiler()) {
        Thread thread = new Thread(NormalRace::race, "isotensor-vector-warm-up");
        thread.setDaemon(true);
        thread.start();
      }
    }
    return new Normal32(normal, capacity);
  }

  /** Ends the race in favor of the Vector API. */
  static void useVectors() {
    vectorsWon = true;
  }

  /** This is how HotSpot shows -Xint and -XX:TieredStopAtLevel=1. */
  private static boolean hasOptimizingCompiler() {
    String mode = System.getProperty("java.vm.info", "");
    return !mode.contains("interpreted mode") && !mode.contains("emulated-client");
  }

  private static void race() {
    Distribution.Normal normal = new Distribution.Normal(0, 1);
    Sampler loops = new Normal32(normal, BLOCKS);
    Sampler vectors = new VectorNormal32(normal, BLOCKS);
    Blocks blocks = new Blocks(BLOCKS);
    blocks.add(0, BLOCKS);
    long start = System.nanoTime();
    int wins = 0;
    while (wins < WINS_IN_A_ROW && System.nanoTime() - start < RACE_NANOS) {
      wins = time(vectors, blocks) < time(loops, blocks) ? wins + 1 : 0;
    }
    if (wins == WINS_IN_A_ROW) {
      useVectors();
    }
  }

  private static long time(Sampler sampler, Blocks blocks) {
    long start = System.nanoTime();
    for (int tile = 0; tile < TILES_PER_HEAT; tile++) {
      sampler.sample(blocks);
    }
    return System.nanoTime() - start;
  }
}

package org.isotensor.benchmarks;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Times 2^22 random float32 values, allocation and release included, from the shared generator on
 * each backend and from each engine's own. An iteration is one {@link TimedBlock} of each
 * distribution.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Measurement(iterations = 7, time = 10, timeUnit = TimeUnit.MILLISECONDS)
public class GeneratorBenchmark {
  private static final long SIZE = 1 << 22;

  /** Each distribution's microseconds for a draw, summed over the rounds. */
  @State(Scope.Thread)
  @AuxCounters(AuxCounters.Type.EVENTS)
  public static class Draws {
    public double uniform;
    public double bernoulli;
    public double normal;
    public double truncatedNormal;
    public long rounds;

    @Setup(Level.Iteration)
    public void reset() {
      uniform = 0;
      bernoulli = 0;
      normal = 0;
      truncatedNormal = 0;
      rounds = 0;
    }

    void from(RandomSource source) {
      uniform += TimedBlock.of(() -> source.uniform(SIZE).run());
      bernoulli += TimedBlock.of(() -> source.bernoulli(SIZE).run());
      normal += TimedBlock.of(() -> source.normal(SIZE).run());
      truncatedNormal += TimedBlock.of(() -> source.truncatedNormal(SIZE).run());
      rounds++;
    }
  }

  @Benchmark
  @Warmup(iterations = 5, time = 10, timeUnit = TimeUnit.MILLISECONDS)
  public void isotensor(RandomSources.Shared shared, Draws draws) {
    draws.from(shared.source);
  }

  @Benchmark
  @Warmup(iterations = 2, time = 10, timeUnit = TimeUnit.MILLISECONDS)
  public void peer(RandomSources.Own own, Draws draws) {
    draws.from(own.source);
  }
}

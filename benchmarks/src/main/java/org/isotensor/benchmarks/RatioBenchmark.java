package org.isotensor.benchmarks;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.AuxCounters;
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
 * A benchmark of some work against a baseline. The two take turns in one JVM, a {@link TimedBlock}
 * each, so that the machine's load is the same for both. An iteration is one such round.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 4, time = 10, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 10, timeUnit = TimeUnit.MILLISECONDS)
public abstract class RatioBenchmark {
  /** Each side's microseconds for a call, summed over the rounds. */
  @State(Scope.Thread)
  @AuxCounters(AuxCounters.Type.EVENTS)
  public static class Turns {
    public double work;
    public double baseline;
    public long rounds;

    @Setup(Level.Iteration)
    public void reset() {
      work = 0;
      baseline = 0;
      rounds = 0;
    }

    void take(Runnable measured, Runnable against) {
      work += TimedBlock.of(measured);
      baseline += TimedBlock.of(against);
      rounds++;
    }
  }
}

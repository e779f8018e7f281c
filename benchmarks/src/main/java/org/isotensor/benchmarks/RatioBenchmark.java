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
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.runner.IterationType;
import org.openjdk.jmh.util.ListStatistics;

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
  /**
   * Each side's microseconds for a call, in its median round. A mean would follow the one round in
   * which the system put two spinning threads on one core. JMH adds counters up, so only a fork's
   * last round reports.
   */
  @State(Scope.Thread)
  @AuxCounters(AuxCounters.Type.EVENTS)
  public static class Turns {
    public double work;
    public double baseline;
    public long medians;

    private final ListStatistics ofWork = new ListStatistics();
    private final ListStatistics ofBaseline = new ListStatistics();
    private boolean isWarmup;
    private int planned;

    @Setup(Level.Iteration)
    public void start(IterationParams iteration) {
      isWarmup = iteration.getType() == IterationType.WARMUP;
      planned = iteration.getCount();
    }

    void take(Runnable measured, Runnable against) {
      add(TimedBlock.of(measured), TimedBlock.of(against));
    }

    void add(double workMicros, double baselineMicros) {
      if (isWarmup) {
        return;
      }
      ofWork.addValue(workMicros);
      ofBaseline.addValue(baselineMicros);
      if (ofWork.getN() == planned) {
        work = ofWork.getPercentile(50);
        baseline = ofBaseline.getPercentile(50);
        medians = 1;
      }
    }
  }
}

package org.isotensor.benchmarks;

import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.isotensor.Backend;
import org.isotensor.Backends;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Times each sampler against Commons RNG's, where that has one. The host draws for every engine
 * alike, so {@code java} stands for all of them.
 */
@Warmup(iterations = 3, time = 10, timeUnit = TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH sets the parameter, and then calls open().
public class SamplerBenchmark extends RatioBenchmark {
  @Param public SamplerWork work;

  private Backend backend;
  private Runnable ours;
  private Optional<Runnable> commons;

  @Setup
  public void open() {
    backend = Backends.open("java");
    ours = work.on(backend);
    commons = CommonsSampling.of(work);
    Compilation.settle(ours);
  }

  @TearDown
  public void close() {
    backend.close();
  }

  @Benchmark
  public void run(Turns turns) {
    turns.add(TimedBlock.of(ours), commons.map(TimedBlock::of).orElse(0.0));
  }
}

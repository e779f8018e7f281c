package org.isotensor.benchmarks;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Times each of the engines' own samplers on the work of {@link SamplerBenchmark}. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(1)
@Warmup(iterations = 1, time = 200, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 3, time = 150, timeUnit = TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH sets the parameter, and then calls open().
public class OwnSamplerBenchmark {
  @Param({
    "djl:EXPONENTIAL",
    "djl:CAUCHY",
    "djl:LOG_NORMAL",
    "djl:GAMMA",
    "djl:SMALL_GAMMA",
    "djl:DIRICHLET",
    "djl:POISSON",
    "djl:LARGE_POISSON",
    "djl:BINOMIAL",
    "djl:GEOMETRIC",
    "djl:RARE_GEOMETRIC",
    "djl:MANY_RATES",
    "djl:CATEGORICAL",
    "djl:CHOICE",
    "djl:DISTINCT_CHOICE",
    "djl:SHUFFLE",
    "tensorflow:GAMMA",
    "tensorflow:SMALL_GAMMA",
    "tensorflow:POISSON",
    "tensorflow:LARGE_POISSON",
    "tensorflow:BINOMIAL",
    "tensorflow:MANY_RATES",
    "tensorflow:CATEGORICAL",
    "tensorflow:CHOICE",
    "tensorflow:SHUFFLE",
    "nd4j:EXPONENTIAL",
    "nd4j:LOG_NORMAL",
    "nd4j:GAMMA",
    "nd4j:POISSON",
    "nd4j:BINOMIAL"
  })
  public String sampler;

  private Runnable draw;

  @Setup
  public void open() {
    String[] parts = sampler.split(":", -1);
    draw = OwnSamplers.of(parts[0], SamplerWork.valueOf(parts[1]));
  }

  @Benchmark
  public void run() {
    draw.run();
  }
}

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
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Times 2^22 random float32 values, allocation and release included, from the shared generator on
 * each backend and from each engine's own.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 4, time = 500, timeUnit = TimeUnit.MILLISECONDS)
public class GeneratorBenchmark {
  private static final long SIZE = 1 << 22;

  @Param({"uniform", "bernoulli", "normal", "truncatedNormal"})
  public String distribution = "uniform";

  @Benchmark
  public void isotensor(RandomSources.Shared shared) {
    drawAndRelease(shared.source);
  }

  @Benchmark
  public void peer(RandomSources.Own own) {
    drawAndRelease(own.source);
  }

  private void drawAndRelease(RandomSource source) {
    Runnable release =
        switch (distribution) {
          case "uniform" -> source.uniform(SIZE);
          case "bernoulli" -> source.bernoulli(SIZE);
          case "normal" -> source.normal(SIZE);
          case "truncatedNormal" -> source.truncatedNormal(SIZE);
          default ->
              throw new IllegalArgumentException(
                  "distribution is "
                      + distribution
                      + ", expected uniform, bernoulli, normal or truncatedNormal");
        };
    release.run();
  }
}

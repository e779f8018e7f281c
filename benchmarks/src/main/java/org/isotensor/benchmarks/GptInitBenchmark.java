package org.isotensor.benchmarks;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Times drawing all 124,439,808 parameters of GPT-2 small from a normal, and then releasing them.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 2, time = 750, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 3, time = 500, timeUnit = TimeUnit.MILLISECONDS)
public class GptInitBenchmark {
  private static final long VOCABULARY = 50_257;
  private static final long CONTEXT = 1024;
  private static final long WIDTH = 768;
  private static final int LAYERS = 12;

  @Benchmark
  public void isotensor(RandomSources.Shared shared) {
    initialize(shared.source);
  }

  @Benchmark
  public void peer(RandomSources.Own own) {
    initialize(own.source);
  }

  private static void initialize(RandomSource source) {
    List<Runnable> releases = new ArrayList<>();
    releases.add(source.normal(VOCABULARY, WIDTH));
    releases.add(source.normal(CONTEXT, WIDTH));
    for (int layer = 0; layer < LAYERS; layer++) {
      releases.addAll(layerNorm(source));
      releases.addAll(dense(source, WIDTH, 3 * WIDTH));
      releases.addAll(dense(source, WIDTH, WIDTH));
      releases.addAll(layerNorm(source));
      releases.addAll(dense(source, WIDTH, 4 * WIDTH));
      releases.addAll(dense(source, 4 * WIDTH, WIDTH));
    }
    releases.addAll(layerNorm(source));
    releases.forEach(Runnable::run);
  }

  private static List<Runnable> layerNorm(RandomSource source) {
    return List.of(source.normal(WIDTH), source.normal(WIDTH));
  }

  private static List<Runnable> dense(RandomSource source, long inputs, long outputs) {
    return List.of(source.normal(inputs, outputs), source.normal(outputs));
  }
}

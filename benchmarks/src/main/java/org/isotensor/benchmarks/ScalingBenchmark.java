package org.isotensor.benchmarks;

import java.util.concurrent.TimeUnit;
import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.random.Seed;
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
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Times generation and an element-wise operation on 2^24 float32 elements, and on ten times as
 * many. The heap is fixed, so that its growth is not timed.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(
    value = 1,
    jvmArgsPrepend = {"-Xms3g", "-Xmx3g", "-XX:+AlwaysPreTouch"})
@Warmup(iterations = 3, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 4, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters, and then calls open().
public class ScalingBenchmark {
  @Param({"java", "nd4j", "tensorflow", "djl"})
  public String backend;

  @Param({"1", "10"})
  public long times;

  private Backend k;
  private Tensor x;

  @Setup
  public void open() {
    k = Backends.open(backend);
    x = k.constant(1, Shape.of(times << 24));
  }

  @TearDown
  public void close() {
    k.close();
  }

  @Benchmark
  public void normal() {
    k.randomNormal(x.shape(), 0, 1, Seed.of(1)).close();
  }

  @Benchmark
  public void add() {
    x.add(x).close();
  }
}

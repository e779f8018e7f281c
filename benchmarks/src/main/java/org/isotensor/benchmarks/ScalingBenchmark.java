package org.isotensor.benchmarks;

import java.util.concurrent.TimeUnit;
import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.random.Seed;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Times generation and an element-wise operation on 10 × 2^24 float32 elements, against a tenth as
 * many. The heap is fixed, so that its growth is not timed.
 */
@Fork(
    value = 1,
    jvmArgsPrepend = {"-Xms3g", "-Xmx3g", "-XX:+AlwaysPreTouch"})
@Warmup(iterations = 1, time = 10, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 3, time = 10, timeUnit = TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH sets the parameter, and then calls open().
public class ScalingBenchmark extends RatioBenchmark {
  @Param({"java", "nd4j", "tensorflow", "djl"})
  public String backend;

  private Backend k;
  private Tensor large;
  private Tensor small;

  @Setup
  public void open() {
    k = Backends.open(backend);
    large = k.constant(1, Shape.of(10 << 24));
    small = k.constant(1, Shape.of(1 << 24));
  }

  @TearDown
  public void close() {
    k.close();
  }

  @Benchmark
  public void normal(Turns turns) {
    turns.take(() -> drawLike(large), () -> drawLike(small));
  }

  @Benchmark
  public void add(Turns turns) {
    turns.take(() -> large.add(large).close(), () -> small.add(small).close());
  }

  private void drawLike(Tensor x) {
    k.randomNormal(x.shape(), 0, 1, Seed.of(1)).close();
  }
}

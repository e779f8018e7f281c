package org.isotensor.benchmarks;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Times {@link OpBenchmark#conv2d} in TensorFlow's own layout, NHWC, which needs no transposes. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 4, time = 500, timeUnit = TimeUnit.MILLISECONDS)
public class ChannelsLastBenchmark {
  private final Work<?> isotensor = new Work<>(new IsotensorPeer("tensorflow"));
  private final Work<?> direct = new Work<>(new TensorFlowPeer(true));

  @TearDown
  public void close() {
    isotensor.close();
    direct.close();
  }

  @Benchmark
  public void isotensor() {
    isotensor.conv2d();
  }

  @Benchmark
  public void direct() {
    direct.conv2d();
  }
}

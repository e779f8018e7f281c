package org.isotensor.benchmarks;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.TearDown;

/** Times {@link OpBenchmark#conv2d} against TensorFlow's own layout, NHWC, with no transposes. */
public class ChannelsLastBenchmark extends RatioBenchmark {
  private final Work<?> isotensor = new Work<>(new IsotensorPeer("tensorflow"));
  private final Work<?> direct = new Work<>(new TensorFlowPeer(true));

  @TearDown
  public void close() {
    isotensor.close();
    direct.close();
  }

  @Benchmark
  public void conv2d(Turns turns) {
    turns.take(isotensor::conv2d, direct::conv2d);
  }
}

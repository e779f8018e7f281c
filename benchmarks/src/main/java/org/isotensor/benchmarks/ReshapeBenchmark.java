package org.isotensor.benchmarks;

import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** Times a row-major reshape with its release, of 2^26 elements against 2^10. */
@SuppressWarnings("NullAway.Init") // JMH sets the parameter, and then calls open().
public class ReshapeBenchmark extends RatioBenchmark {
  @Param({"java", "nd4j", "tensorflow", "djl"})
  public String backend;

  private Backend k;
  private Tensor large;
  private Tensor small;

  @Setup
  public void open() {
    k = Backends.open(backend);
    large = k.constant(1, Shape.of(1 << 26));
    small = k.constant(1, Shape.of(1 << 10));
  }

  @TearDown
  public void close() {
    k.close();
  }

  @Benchmark
  public void reshape(Turns turns) {
    turns.take(() -> large.reshape(32, -1).close(), () -> small.reshape(32, -1).close());
  }
}

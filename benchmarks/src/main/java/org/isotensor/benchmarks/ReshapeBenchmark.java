package org.isotensor.benchmarks;

import java.util.concurrent.TimeUnit;
import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.Shape;
import org.isotensor.Tensor;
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

/** Times a row-major reshape with its release, which must not depend on the size. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 4, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters, and then calls open().
public class ReshapeBenchmark {
  @Param({"java", "nd4j", "tensorflow", "djl"})
  public String backend;

  @Param({"10", "26"})
  public int log2Size;

  private Backend k;
  private Tensor x;

  @Setup
  public void open() {
    k = Backends.open(backend);
    x = k.constant(1, Shape.of(1L << log2Size));
  }

  @TearDown
  public void close() {
    k.close();
  }

  @Benchmark
  public void reshape() {
    x.reshape(32, -1).close();
  }
}

package org.isotensor.benchmarks;

import java.util.concurrent.TimeUnit;
import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.Layout;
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

/** Times the upload and read-back of a 4096 by 4096 float32 matrix in each layout. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 5, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 4, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters, and then calls open().
public class LayoutBenchmark {
  private static final Shape SHAPE = Shape.of(4096, 4096);

  @Param({"java", "nd4j", "tensorflow", "djl"})
  public String backend;

  @Param({"ROW_MAJOR", "COLUMN_MAJOR"})
  public Layout layout;

  private Backend k;
  private Tensor x;
  private float[] data;

  @Setup
  public void open() {
    k = Backends.open(backend);
    x = k.randomUniform(SHAPE, -1, 1, Seed.of(1));
    data = x.toFloatArray();
  }

  @TearDown
  public void close() {
    k.close();
  }

  @Benchmark
  public void upload() {
    k.tensor(data, SHAPE, layout).close();
  }

  @Benchmark
  public float[] readBack() {
    return x.toFloatArray(layout);
  }
}

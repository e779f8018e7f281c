package org.isotensor.benchmarks;

import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.Layout;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.random.Seed;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.Blackhole;

/** Times the upload and read-back of 4096 by 4096 floats, column-major against row-major. */
@SuppressWarnings("NullAway.Init") // JMH sets the parameter, and then calls open().
public class LayoutBenchmark extends RatioBenchmark {
  private static final Shape SHAPE = Shape.of(4096, 4096);

  @Param({"java", "nd4j", "tensorflow", "djl"})
  public String backend;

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
  public void upload(Turns turns) {
    turns.take(
        () -> k.tensor(data, SHAPE, Layout.COLUMN_MAJOR).close(),
        () -> k.tensor(data, SHAPE, Layout.ROW_MAJOR).close());
  }

  @Benchmark
  public void readBack(Turns turns, Blackhole sink) {
    turns.take(
        () -> sink.consume(x.toFloatArray(Layout.COLUMN_MAJOR)),
        () -> sink.consume(x.toFloatArray(Layout.ROW_MAJOR)));
  }
}

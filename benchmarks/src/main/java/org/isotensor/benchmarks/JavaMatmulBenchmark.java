package org.isotensor.benchmarks;

import java.util.concurrent.TimeUnit;
import org.ejml.data.FMatrixRMaj;
import org.ejml.dense.row.CommonOps_MT_FDRM;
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
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Times the {@code java} engine's 1024 by 1024 float32 product beside EJML's multi-threaded one,
 * which writes into a matrix that it reuses.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 4, time = 500, timeUnit = TimeUnit.MILLISECONDS)
public class JavaMatmulBenchmark {
  private static final int SIDE = 1024;

  private final Backend k = Backends.open("java");
  private final Tensor a = k.randomUniform(Shape.of(SIDE, SIDE), -1, 1, Seed.of(1));
  private final Tensor b = k.randomUniform(Shape.of(SIDE, SIDE), -1, 1, Seed.of(2));
  private final FMatrixRMaj left = FMatrixRMaj.wrap(SIDE, SIDE, a.toFloatArray());
  private final FMatrixRMaj right = FMatrixRMaj.wrap(SIDE, SIDE, b.toFloatArray());
  private final FMatrixRMaj product = new FMatrixRMaj(SIDE, SIDE);

  @TearDown
  public void close() {
    k.close();
  }

  @Benchmark
  public void isotensor() {
    a.matmul(b).close();
  }

  @Benchmark
  public FMatrixRMaj ejml() {
    return CommonOps_MT_FDRM.mult(left, right, product);
  }
}

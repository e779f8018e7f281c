package org.isotensor.benchmarks;

import ai.djl.ndarray.NDArray;
import java.util.concurrent.TimeUnit;
import org.isotensor.Backend;
import org.isotensor.BackendOptions;
import org.isotensor.Backends;
import org.isotensor.Shape;
import org.isotensor.Tensor;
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
 * Times what the core itself costs: a 16-element add with its release, on an engine that does
 * nothing, beside DJL's own add and close.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 4, time = 500, timeUnit = TimeUnit.MILLISECONDS)
public class OverheadBenchmark {
  private static final int LENGTH = 16;

  /** Two tensors on an engine that does nothing. */
  @State(Scope.Benchmark)
  public static class Idle {
    final Backend k = Backends.open(new IdleEngine(), BackendOptions.defaults());
    final Tensor a = k.constant(1, Shape.of(LENGTH));
    final Tensor b = k.constant(2, Shape.of(LENGTH));

    @TearDown
    public void close() {
      k.close();
    }
  }

  /** Two of DJL's own arrays. */
  @State(Scope.Benchmark)
  public static class Djl {
    final DjlPeer peer = new DjlPeer();
    final NDArray a = peer.constant(1, LENGTH);
    final NDArray b = peer.constant(2, LENGTH);

    @TearDown
    public void close() {
      peer.close();
    }
  }

  @Benchmark
  public void isotensor(Idle idle) {
    idle.a.add(idle.b).close();
  }

  @Benchmark
  public void djl(Djl djl) {
    djl.a.add(djl.b).close();
  }
}

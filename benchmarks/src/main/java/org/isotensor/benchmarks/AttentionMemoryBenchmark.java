package org.isotensor.benchmarks;

import org.isotensor.AttentionOptions;
import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.Shape;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Compares the peak of live bytes in attention and its gradients at two lengths. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@Fork(1)
@Warmup(iterations = 0)
@Measurement(iterations = 1)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters.
public class AttentionMemoryBenchmark {
  /** The peaks at the longer and the shorter length. */
  @State(Scope.Thread)
  @AuxCounters(AuxCounters.Type.EVENTS)
  public static class Peaks {
    public long work;
    public long baseline;
  }

  @Param({"java", "nd4j", "tensorflow", "djl"})
  public String backend;

  @Benchmark
  public void peak(Peaks peaks) {
    peaks.work = peakBytes(4000);
    peaks.baseline = peakBytes(400);
  }

  private long peakBytes(int length) {
    try (Backend k = Backends.open(backend);
        Tape tape = k.tape()) {
      Tensor x = k.randomNormal(Shape.of(1, 4, length, 64), 0, 1);
      tape.watch(x);
      tape.gradient(x.attention(x, x, AttentionOptions.defaults().withCausal()).sum(), x).close();
      return k.peakBytes();
    }
  }
}

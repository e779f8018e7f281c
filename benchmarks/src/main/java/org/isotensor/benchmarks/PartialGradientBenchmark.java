package org.isotensor.benchmarks;

import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.isotensor.Shape;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Times a loss made of 10 T parts of one tensor and its gradient, against the same for T parts.
 * Slices are the steps of {@code [32, T, 64]}, and a gather takes 32 rows of 50,000 by 256.
 */
@Warmup(iterations = 1, time = 10, timeUnit = TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters, and then calls open().
public class PartialGradientBenchmark extends RatioBenchmark {
  private static final int T = 32;
  private static final long COMPILING_MILLIS = 3000;

  @Param({"java", "nd4j", "tensorflow", "djl"})
  public String backend;

  @Param({"slices", "gathers"})
  public String parts;

  private IsotensorPeer peer;
  private Job many;
  private Job few;

  @Setup
  public void open() {
    peer = new IsotensorPeer(backend);
    many = parts.equals("slices") ? slices(10 * T) : gathers(10 * T);
    few = parts.equals("slices") ? slices(T) : gathers(T);
    TimedBlock.repeat(many.work(), COMPILING_MILLIS);
  }

  @TearDown
  public void close() {
    peer.close();
  }

  @Benchmark
  public void run(Turns turns) {
    turns.take(many.work(), few.work());
  }

  private Job slices(int count) {
    Tensor x = peer.constant(1, 32, count, 64);
    return gradient(x, count, t -> x.slice(1, t, t + 1));
  }

  private Job gathers(int count) {
    Tensor table = peer.constant(1, 50_000, 256);
    SplittableRandom random = new SplittableRandom(1);
    List<Tensor> rows =
        Stream.generate(
                () -> peer.backend.tensor(random.ints(32, 0, 50_000).toArray(), Shape.of(32)))
            .limit(count)
            .toList();
    return gradient(table, count, t -> table.gather(rows.get(t), 0));
  }

  private Job gradient(Tensor source, int count, IntFunction<Tensor> part) {
    return peer.inScope(
        () -> {
          try (Tape tape = peer.backend.tape()) {
            tape.watch(source);
            Tensor loss = part.apply(0).sum();
            for (int t = 1; t < count; t++) {
              loss = loss.add(part.apply(t).sum());
            }
            return tape.gradient(loss, source);
          }
        });
  }
}

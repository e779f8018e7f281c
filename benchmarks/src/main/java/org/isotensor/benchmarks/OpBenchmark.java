package org.isotensor.benchmarks;

import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;

/**
 * Times common operations through Isotensor and on the same engine called directly, each with the
 * allocation and release of its result. Tensors have 2^22 float32 elements, except that matmul is
 * 1024 by 1024 and the 3 by 3 convolution takes 8 images of 56 by 56 from 64 channels to 64.
 *
 * <p>The two routes take turns within one JVM, each timed by a counter of its own. In separate
 * forks, the state of the allocator and the machine's load move a time by more than the tenth that
 * is at stake.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 2, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters, and then calls open().
public class OpBenchmark {
  @Param({"nd4j", "tensorflow", "djl"})
  public String engine;

  private Work<?> isotensor;
  private Work<?> direct;

  /** The milliseconds that each route took in all, over equally many calls. */
  @State(Scope.Thread)
  @AuxCounters(AuxCounters.Type.EVENTS)
  public static class Routes {
    public double isotensor;
    public double direct;

    @Setup(Level.Iteration)
    public void reset() {
      isotensor = 0;
      direct = 0;
    }
  }

  @Setup
  public void open() {
    isotensor = new Work<>(new IsotensorPeer(engine));
    direct = new Work<>(direct(engine));
  }

  @TearDown
  public void close() {
    isotensor.close();
    direct.close();
  }

  @Benchmark
  public void constant(Routes routes) {
    takeTurns(routes, Work::constant);
  }

  @Benchmark
  public void upload(Routes routes) {
    takeTurns(routes, Work::upload);
  }

  @Benchmark
  public void readBack(Routes routes, Blackhole sink) {
    takeTurns(routes, work -> sink.consume(work.readBack()));
  }

  @Benchmark
  public void add(Routes routes) {
    takeTurns(routes, Work::add);
  }

  @Benchmark
  public void sum(Routes routes) {
    takeTurns(routes, Work::sum);
  }

  @Benchmark
  public void softmax(Routes routes) {
    takeTurns(routes, Work::softmax);
  }

  @Benchmark
  public void matmul(Routes routes) {
    takeTurns(routes, Work::matmul);
  }

  @Benchmark
  public void conv2d(Routes routes) {
    takeTurns(routes, Work::conv2d);
  }

  /** Each route follows itself once and the other once, so both find the caches equally warm. */
  private void takeTurns(Routes routes, Consumer<Work<?>> operation) {
    routes.isotensor += twice(isotensor, operation);
    routes.direct += twice(direct, operation);
  }

  private static double twice(Work<?> work, Consumer<Work<?>> operation) {
    long start = System.nanoTime();
    operation.accept(work);
    operation.accept(work);
    return (double) (System.nanoTime() - start) / 1e6;
  }

  private static Peer<?> direct(String engine) {
    return switch (engine) {
      case "nd4j" -> new Nd4jPeer();
      case "tensorflow" -> new TensorFlowPeer(false);
      case "djl" -> new DjlPeer();
      default -> throw new IllegalArgumentException("engine is " + engine + ", which has no peer");
    };
  }
}

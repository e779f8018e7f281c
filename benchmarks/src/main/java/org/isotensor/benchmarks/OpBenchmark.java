package org.isotensor.benchmarks;

import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.isotensor.Shape;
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

/**
 * Times common operations through Isotensor and on the same engine called directly, each with the
 * allocation and release of its result. Tensors have 2^22 float32 elements, except that matmul is
 * 1024 by 1024 and the 3 by 3 convolution takes 8 images of 56 by 56 from 64 channels to 64.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 4, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters, and then calls open().
public class OpBenchmark {
  private static final long[] LARGE = {4096, 1024};
  private static final long[] SQUARE = {1024, 1024};

  @Param({"nd4j", "tensorflow", "djl"})
  public String engine;

  @Param({"isotensor", "direct"})
  public String route;

  private Work<?> work;

  @Setup
  public void open() {
    Peer<?> peer =
        switch (route) {
          case "isotensor" -> new IsotensorPeer(engine);
          case "direct" -> direct(engine);
          default ->
              throw new IllegalArgumentException(
                  "route is " + route + ", expected isotensor or direct");
        };
    work = new Work<>(peer);
  }

  @TearDown
  public void close() {
    work.close();
  }

  @Benchmark
  public void constant() {
    work.constant();
  }

  @Benchmark
  public void upload() {
    work.upload();
  }

  @Benchmark
  public float[] readBack() {
    return work.readBack();
  }

  @Benchmark
  public void add() {
    work.add();
  }

  @Benchmark
  public void sum() {
    work.sum();
  }

  @Benchmark
  public void softmax() {
    work.softmax();
  }

  @Benchmark
  public void matmul() {
    work.matmul();
  }

  @Benchmark
  public void conv2d() {
    work.conv2d();
  }

  private static Peer<?> direct(String engine) {
    return switch (engine) {
      case "nd4j" -> new Nd4jPeer();
      case "tensorflow" -> new TensorFlowPeer(false);
      case "djl" -> new DjlPeer();
      default -> throw new IllegalArgumentException("engine is " + engine + ", which has no peer");
    };
  }

  /** The operands, in a peer's own type. */
  static final class Work<T> {
    private final Peer<T> peer;
    private final SplittableRandom random = new SplittableRandom(1);
    private final float[] data = values(LARGE);
    private final T x;
    private final T y;
    private final T left;
    private final T right;
    private final T images;
    private final T kernel;

    Work(Peer<T> peer) {
      this.peer = peer;
      x = operand(LARGE);
      y = operand(LARGE);
      left = operand(SQUARE);
      right = operand(SQUARE);
      images = peer.channelsLast() ? operand(8, 56, 56, 64) : operand(8, 64, 56, 56);
      kernel = peer.channelsLast() ? operand(3, 3, 64, 64) : operand(64, 64, 3, 3);
    }

    void constant() {
      peer.release(peer.constant(0.5f, LARGE));
    }

    void upload() {
      peer.release(peer.upload(data, LARGE));
    }

    float[] readBack() {
      return peer.readBack(x);
    }

    void add() {
      peer.release(peer.add(x, y));
    }

    void sum() {
      peer.release(peer.sum(x));
    }

    void softmax() {
      peer.release(peer.softmax(x));
    }

    void matmul() {
      peer.release(peer.matmul(left, right));
    }

    void conv2d() {
      peer.release(peer.conv2d(images, kernel));
    }

    void close() {
      List.of(x, y, left, right, images, kernel).forEach(peer::release);
      peer.close();
    }

    private T operand(long... dims) {
      return peer.upload(values(dims), dims);
    }

    private float[] values(long... dims) {
      float[] values = new float[(int) Shape.of(dims).size()];
      for (int i = 0; i < values.length; i++) {
        values[i] = random.nextFloat(-1, 1);
      }
      return values;
    }
  }
}

package org.isotensor.benchmarks;

import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** The two sides of the generator's benchmarks, as JMH states. */
@SuppressWarnings("NullAway.Init") // JMH sets the parameters, and then calls open().
public final class RandomSources {
  private RandomSources() {}

  /** The shared generator, on each backend. */
  @State(Scope.Benchmark)
  public static class Shared {
    @Param({"java", "nd4j", "tensorflow", "djl"})
    public String backend;

    RandomSource source;

    @Setup
    public void open() {
      source = new IsotensorRandom(backend);
    }

    @TearDown
    public void close() {
      source.close();
    }
  }

  /** Each engine's own generator, called directly. */
  @State(Scope.Benchmark)
  public static class Own {
    @Param({"nd4j", "tensorflow", "djl"})
    public String peer;

    RandomSource source;

    @Setup
    public void open() {
      source =
          switch (peer) {
            case "nd4j" -> new Nd4jRandom();
            case "tensorflow" -> new TensorFlowRandom();
            case "djl" -> new DjlRandom();
            default ->
                throw new IllegalArgumentException(
                    "peer is " + peer + ", expected nd4j, tensorflow or djl");
          };
    }

    @TearDown
    public void close() {
      source.close();
    }
  }
}

package org.isotensor.benchmarks;

import org.isotensor.Backend;
import org.isotensor.Backends;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** Races reproducible mode against the {@code java} engine, with no JVM flag. */
@SuppressWarnings("NullAway.Init") // JMH calls open().
public class ReproducibleBenchmark extends ReproducibleRace {
  private Backend java;

  @Setup
  public void open() {
    java = Backends.open("java");
    start(model.on(java));
  }

  @TearDown
  public void close() {
    stop();
    java.close();
  }
}

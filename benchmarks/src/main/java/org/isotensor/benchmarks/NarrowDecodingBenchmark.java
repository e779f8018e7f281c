package org.isotensor.benchmarks;

import org.openjdk.jmh.annotations.Param;

/** Races narrow weights on each engine, with no JVM flag. */
@SuppressWarnings("NullAway.Init") // JMH sets the parameters.
public class NarrowDecodingBenchmark extends NarrowRace {
  @Param({"java", "nd4j", "tensorflow", "djl"})
  public String backend;

  @Override
  String engine() {
    return backend;
  }
}

package org.isotensor.benchmarks;

import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Param;

/** Races narrow weights on each engine, with the Vector API. */
@Fork(value = 1, jvmArgsAppend = "--add-modules=jdk.incubator.vector")
@SuppressWarnings("NullAway.Init") // JMH sets the parameters.
public class NarrowDecodingVectorBenchmark extends NarrowRace {
  @Param({"java", "nd4j", "tensorflow", "djl"})
  public String backend;

  @Override
  String engine() {
    return backend;
  }
}

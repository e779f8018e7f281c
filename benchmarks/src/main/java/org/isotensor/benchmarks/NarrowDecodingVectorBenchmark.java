package org.isotensor.benchmarks;

import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Param;

/** Races narrow weights with the Vector API, on the {@code java} engine unless others are named. */
@Fork(value = 1, jvmArgsAppend = "--add-modules=jdk.incubator.vector")
@SuppressWarnings("NullAway.Init") // JMH sets the parameters.
public class NarrowDecodingVectorBenchmark extends NarrowRace {
  @Param("java")
  public String backend;

  @Override
  String engine() {
    return backend;
  }
}

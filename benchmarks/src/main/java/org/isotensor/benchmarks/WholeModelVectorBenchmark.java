package org.isotensor.benchmarks;

import org.openjdk.jmh.annotations.Fork;

/** Races each model on the {@code java} engine with the Vector API. */
@Fork(value = 1, jvmArgsAppend = "--add-modules=jdk.incubator.vector")
public class WholeModelVectorBenchmark extends ModelRace {
  @Override
  String engine() {
    return "java";
  }
}

package org.isotensor.benchmarks;

import org.isotensor.Backend;
import org.isotensor.Backends;
import org.openjdk.jmh.annotations.Fork;

/** Races each model on the {@code java} engine with the Vector API. */
@Fork(value = 1, jvmArgsAppend = "--add-modules=jdk.incubator.vector")
public class WholeModelVectorBenchmark extends ModelRace {
  @Override
  Backend openBackend() {
    return Backends.open("java");
  }
}

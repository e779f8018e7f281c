package org.isotensor.benchmarks;

import org.isotensor.Backend;
import org.isotensor.Backends;
import org.openjdk.jmh.annotations.Param;

/** Races each model on each engine, with no JVM flag. */
@SuppressWarnings("NullAway.Init") // JMH sets the parameters.
public class WholeModelBenchmark extends ModelRace {
  @Param({"java", "nd4j", "tensorflow", "djl"})
  public String backend;

  @Override
  Backend openBackend() {
    return Backends.open(backend);
  }
}

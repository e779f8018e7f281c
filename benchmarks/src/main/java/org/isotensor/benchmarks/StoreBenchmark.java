package org.isotensor.benchmarks;

import java.util.concurrent.TimeUnit;
import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.Shape;
import org.isotensor.random.Seed;
import org.isotensor.variables.VariableStore;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Times creating and listing the 16-element variables of a store, a hundred to a scope. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(
    value = 1,
    jvmArgsPrepend = {"-Xms3g", "-Xmx3g", "-XX:+AlwaysPreTouch"})
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
public class StoreBenchmark {
  private static final int PER_SCOPE = 100;

  @Param({"10000", "100000"})
  public int variables;

  private final Backend k = Backends.open("java");

  @TearDown
  public void close() {
    k.close();
  }

  @Benchmark
  public int createAndList() {
    try (VariableStore store = VariableStore.create(k, Seed.of(1))) {
      for (int i = 0; i < variables; i++) {
        store.scope("layer_" + i / PER_SCOPE).getVariable("w" + i % PER_SCOPE, Shape.of(4, 4));
      }
      return store.globalVariables().size() + store.trainableVariables("layer_1").size();
    }
  }
}

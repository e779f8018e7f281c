package org.isotensor.replicas;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.function.Consumer;
import org.assertj.core.api.AbstractThrowableAssert;
import org.isotensor.Aggregation;
import org.isotensor.CoreTestBase;
import org.isotensor.Synchronization;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.isotensor.random.Seed;
import org.isotensor.variables.VariableSpec;
import org.isotensor.variables.VariableStore;
import org.junit.jupiter.api.AfterEach;

/** Gives each test a store, and three replicas of it on two threads. */
abstract class ReplicaTestBase extends CoreTestBase {
  static final Seed SEED = Seed.of(7);

  /** The shares are 1 and 2, then 3, then 4. */
  static final List<Double> ROWS = List.of(1.0, 2.0, 3.0, 4.0);

  final VariableStore store = VariableStore.create(k, Seed.of(1));
  final Replicas replicas = Replicas.onThreads(store, 3, 2);

  @AfterEach
  final void closeTheStore() {
    replicas.close();
    store.close();
  }

  Variable weight(String name, double... values) {
    return store.root().getVariable(name, vector(values));
  }

  Variable shared(Synchronization synchronization, Aggregation aggregation, double... values) {
    return store
        .root()
        .getVariable(
            "v",
            VariableSpec.of(vector(values))
                .withSynchronization(synchronization)
                .withAggregation(aggregation));
  }

  /** Returns 4, 8 or 12. */
  Tensor ownNumber(Replica replica) {
    return vector(4.0 * (replica.number() + 1));
  }

  Tensor tensorOf(List<Double> share) {
    return vector(share.stream().mapToDouble(Double::doubleValue).toArray());
  }

  /** A function that is run for its effects, and has a loss of 0. */
  ReplicaFunction<Double> doing(Consumer<Replica> action) {
    return (replica, share) -> {
      action.accept(replica);
      return vector(0);
    };
  }

  void step(Consumer<Replica> action) {
    replicas.step(SEED, ROWS, doing(action));
  }

  /** Asserts that the first replica fails and nothing leaks, and goes on to the cause. */
  AbstractThrowableAssert<?, ?> assertRefused(Consumer<Replica> action) {
    long before = k.liveTensors();
    AbstractThrowableAssert<?, ?> cause =
        assertThatThrownBy(() -> step(action))
            .isInstanceOf(ReplicaException.class)
            .hasMessageStartingWith("step: replica 0 failed: ")
            .cause();
    assertThat(k.liveTensors()).isEqualTo(before);
    return cause;
  }
}

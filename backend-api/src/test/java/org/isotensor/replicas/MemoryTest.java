package org.isotensor.replicas;

import static org.assertj.core.api.Assertions.assertThat;
import static org.isotensor.Aggregation.SUM;
import static org.isotensor.Synchronization.ON_READ;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.isotensor.Backend;
import org.isotensor.BackendOptions;
import org.isotensor.MemoryLimitException;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.TestEngine;
import org.isotensor.Variable;
import org.isotensor.random.Seed;
import org.isotensor.variables.VariableScope;
import org.isotensor.variables.VariableSpec;
import org.isotensor.variables.VariableStore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MemoryTest {
  private static final Seed SEED = Seed.of(1);
  private static final int VARIABLES = 8;
  private static final Shape SHAPE = Shape.of(512);
  private static final long MODEL_BYTES = VARIABLES * SHAPE.size() * Float.BYTES;

  @ParameterizedTest
  @CsvSource({"1, 1", "8, 1", "256, 1", "256, 3"})
  void gradientsTakeRoomForTheWorkersAndTheDepthOfTheTree(int count, int threads) {
    try (Backend k = new TestEngine(true).open();
        VariableStore store = model(k);
        Replicas replicas = Replicas.onThreads(store, count, threads)) {
      replicas.step(SEED, Collections.nCopies(count, 0), (replica, share) -> sumOfAll(store));

      int depth = Integer.numberOfTrailingZeros(count);
      double copies = (double) (k.peakBytes() - MODEL_BYTES) / MODEL_BYTES;
      assertThat(copies).isBetween(depth + 1.0, threads * (depth + 1.5));
      assertThat(k.liveBytes()).as("values and gradients").isEqualTo(2 * MODEL_BYTES);
    }
  }

  @Test
  void aSlowReplicaDoesNotMakeTheOthersPileUp() {
    int count = 256;
    CompletableFuture<Integer> lastStarted = new CompletableFuture<>();
    try (Backend k = new TestEngine(true).open();
        VariableStore store = model(k);
        Replicas replicas = Replicas.onThreads(store, count, 2)) {
      replicas.step(
          SEED,
          Collections.nCopies(count, 0),
          (replica, share) -> {
            if (replica.number() == 0) {
              lastStarted.join();
            } else if (replica.number() == count - 1) {
              lastStarted.complete(0);
            }
            return sumOfAll(store);
          });

      assertThat(k.peakBytes() - MODEL_BYTES).isLessThanOrEqualTo(2 * (8 + 1) * MODEL_BYTES);
    }
  }

  /** The limit rises by one tensor at a time, so each new peak is refused once. */
  @Test
  void aStepThatMeetsTheMemoryLimitAnywhereChangesNothing() {
    List<Class<?>> failures = new ArrayList<>();
    for (long limit = 10 * SHAPE.size() * Float.BYTES; ; limit += SHAPE.size() * Float.BYTES) {
      try (Backend k = new TestEngine(true).open(BackendOptions.defaults().withMaxBytes(limit));
          VariableStore store = VariableStore.create(k, SEED);
          Replicas replicas = Replicas.onThreads(store, 2, 1)) {
        VariableScope root = store.root();
        VariableSpec spec = VariableSpec.of(SHAPE).withAggregation(SUM);
        Variable w = root.getVariable("w", SHAPE);
        List<Variable> updated =
            List.of(
                root.getVariable("own", spec.withSynchronization(ON_READ)),
                root.getVariable("a", spec),
                root.getVariable("b", spec),
                root.getVariable("c", spec));
        String digest = store.digest();
        long live = k.liveBytes();
        try {
          replicas.step(
              SEED,
              List.of(0),
              (replica, share) -> {
                updated.forEach(variable -> variable.assignAdd(w.value()));
                return w.value().sum();
              });
          break;
        } catch (ReplicaException | MemoryLimitException e) {
          failures.add(e.getClass());
        }
        assertThat(store.digest()).isEqualTo(digest);
        assertThat(k.liveBytes()).as("no gradient and no leak").isEqualTo(live);
      }
    }
    assertThat(failures).contains(ReplicaException.class, MemoryLimitException.class);
  }

  private static VariableStore model(Backend k) {
    VariableStore store = VariableStore.create(k, SEED);
    for (int i = 0; i < VARIABLES; i++) {
      store.root().getVariable("w" + i, SHAPE);
    }
    return store;
  }

  private static Tensor sumOfAll(VariableStore store) {
    return store.globalVariables().stream()
        .map(w -> w.value().sum())
        .reduce(Tensor::add)
        .orElseThrow();
  }
}

package org.isotensor.weights;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.isotensor.Scope;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.isotensor.random.Seed;
import org.isotensor.variables.VariableStore;
import org.junit.jupiter.api.Test;

class SaveDuringUpdatesTest extends WeightsTestBase {
  @Test
  void aCheckpointHoldsOneWholeValueWhileAnotherThreadUpdatesInPlace() {
    int size = 1 << 20;
    Path file = dir.resolve("model.safetensors");
    AtomicBoolean saving = new AtomicBoolean(true);
    try (VariableStore store = VariableStore.create(k, Seed.of(1));
        Tensor one = k.constant(1, Shape.of())) {
      Variable counter = k.createVariable(new float[size], Shape.of(size));
      store.add("counter", counter);
      CompletableFuture<Void> updates =
          CompletableFuture.runAsync(
              () -> {
                while (saving.get()) {
                  counter.assignAdd(one);
                }
              });
      try {
        for (int round = 0; round < 10; round++) {
          Checkpoints.save(store, file);
          try (Weights weights = Weights.open(file);
              Scope unused = k.scope()) {
            Tensor saved = weights.load("counter", k);
            assertThat(saved.min().toFloat()).isEqualTo(saved.max().toFloat());
          }
        }
      } finally {
        saving.set(false);
        updates.join();
      }
    }
  }
}

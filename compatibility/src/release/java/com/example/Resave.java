package com.example;

import java.nio.file.Path;
import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.random.Seed;
import org.isotensor.variables.VariableStore;
import org.isotensor.weights.Checkpoints;
import org.isotensor.weights.RestoreOptions;
import org.isotensor.weights.WeightsException;

/** Restores one file into an empty store, and saves that store as another. */
public final class Resave {
  private Resave() {}

  public static void main(String[] args) {
    try (Backend k = Backends.open("java");
        VariableStore store = VariableStore.create(k, Seed.of(0))) {
      Checkpoints.restore(
          store,
          Path.of(args[0]),
          RestoreOptions.defaults().withExtra(RestoreOptions.Policy.CREATE));
      store.paths().forEach(path -> Print.line(path, store.get(path).dtype()));
      Checkpoints.save(store, Path.of(args[1]));
    } catch (WeightsException e) {
      Print.line("refused", e.getMessage());
    }
  }
}

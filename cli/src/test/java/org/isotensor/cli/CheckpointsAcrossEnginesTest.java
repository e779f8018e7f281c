package org.isotensor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.Shape;
import org.isotensor.Variable;
import org.isotensor.random.Seed;
import org.isotensor.variables.VariableStore;
import org.isotensor.weights.Checkpoints;
import org.isotensor.weights.RestoreOptions;
import org.isotensor.weights.RestoreOptions.Policy;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CheckpointsAcrossEnginesTest {
  @ParameterizedTest
  @MethodSource(Engines.PAIRS)
  void whatOneEngineSavesAnotherRestores(String from, String to, @TempDir Path dir) {
    Path file = dir.resolve("model.safetensors");
    try (Backend source = Backends.open(from);
        Backend target = Backends.open(to);
        VariableStore saved = VariableStore.create(source, Seed.of(1));
        VariableStore restored = VariableStore.create(target, Seed.of(2))) {
      Engines.samples(source)
          .forEach(value -> saved.add("v" + saved.paths().size(), source.createVariable(value)));
      Variable tied = saved.scope("dense").getVariable("w", Shape.of(5, 3));
      saved.add("head/w", tied);
      saved.addToCollection("decayed", tied);
      saved.get("v0").setTrainable(false);
      Checkpoints.save(saved, file, Map.of("step", "12"));

      RestoreOptions options = RestoreOptions.defaults().withExtra(Policy.CREATE);
      assertThat(Checkpoints.restore(restored, file, options).strings())
          .containsEntry("step", "12");

      assertThat(restored.paths()).containsExactlyInAnyOrderElementsOf(saved.paths());
      for (String path : saved.paths()) {
        assertThat(describe(restored, path)).as(path).isEqualTo(describe(saved, path));
      }
      assertThat(restored.get("head/w")).isSameAs(restored.get("dense/w"));
    }
  }

  private static List<Object> describe(VariableStore store, String path) {
    Variable variable = store.get(path);
    return List.of(
        variable.dtype(),
        Summary.of(variable.value()),
        variable.isTrainable(),
        store.collectionsOf(variable));
  }
}

package org.isotensor.weights;

import static org.assertj.core.api.Assertions.assertThat;
import static org.isotensor.Aggregation.MEAN;
import static org.isotensor.Aggregation.SUM;
import static org.isotensor.Synchronization.ON_READ;

import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.isotensor.Aggregation;
import org.isotensor.DType;
import org.isotensor.Scope;
import org.isotensor.Shape;
import org.isotensor.Synchronization;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.isotensor.init.Initializers;
import org.isotensor.random.Seed;
import org.isotensor.replicas.Replicas;
import org.isotensor.variables.VariableSpec;
import org.isotensor.variables.VariableStore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReplicaCheckpointsTest extends WeightsTestBase {
  private static final Path FROZEN = FIXTURES.resolve("checkpoint-v1-replicas.safetensors");
  private static final Seed SEED = Seed.of(1);
  private static final RestoreOptions CREATE =
      RestoreOptions.defaults().withExtra(RestoreOptions.Policy.CREATE);

  private final Scope scope = k.scope();
  private final VariableStore saved = VariableStore.create(k, SEED);
  private final VariableStore restored = VariableStore.deferred(k, SEED);

  @Override
  void closeOwned() {
    saved.close();
    restored.close();
    scope.close();
  }

  @Test
  void savesTheFrozenBytes() {
    ownVariable(saved, "mean", DType.FLOAT32, MEAN, 2);
    ownVariable(saved, "seen", DType.INT64, SUM, 1);
    addNumbers(saved, 3);
    saved.add("tied", saved.get("mean"));

    assertThat(save()).hasSameBinaryContentAs(FROZEN);
  }

  @Test
  void theFrozenBytesRestore() {
    Checkpoints.restore(restored, FROZEN, CREATE);

    assertThat(restored.paths()).containsExactly("mean", "seen", "tied");
    assertThat(values(restored.get("tied").value())).containsExactly(1.75, 1.75);
    assertThat(values(restored.get("seen").value())).containsExactly(6);
    assertThat(restored.get("mean").replicaValues())
        .map(own -> own.weight() + " of " + values(own.value())[0])
        .containsExactly("2.0 of 1.0", "1.0 of 2.0", "1.0 of 3.0");
  }

  @Test
  void aCreatedVariableGetsItsOptionsBack() {
    for (Synchronization synchronization : Synchronization.values()) {
      for (Aggregation aggregation : Aggregation.values()) {
        saved
            .scope(synchronization.name())
            .getVariable(
                aggregation.name(),
                VariableSpec.of(Shape.of(2))
                    .withSynchronization(synchronization)
                    .withAggregation(aggregation));
      }
    }

    Checkpoints.restore(restored, save(), CREATE);

    assertThat(describe(restored)).hasSize(16).isEqualTo(describe(saved));
  }

  @ParameterizedTest
  @CsvSource({
    "FLOAT32, MEAN",
    "FLOAT64, SUM",
    "BFLOAT16, MEAN",
    "INT32, SUM",
    "UINT8, SUM",
    "INT64, NONE",
    "FLOAT16, ONLY_FIRST_REPLICA"
  })
  void aRestoredStoreGoesOnAsTheSavedOneDoes(DType dtype, Aggregation aggregation) {
    ownVariable(saved, "v", dtype, aggregation, 2);
    ownVariable(restored, "v", dtype, aggregation, 2);
    addNumbers(saved, 3);

    Checkpoints.restore(restored, save());

    assertThat(describe(restored)).isEqualTo(describe(saved));
    addNumbers(saved, 3);
    addNumbers(restored, 3);
    assertThat(restored.digest()).isEqualTo(saved.digest());
  }

  @Test
  void withAnotherNumberOfReplicasASumGoesOnFromWhatAReadGave() {
    Checkpoints.restore(restored, FROZEN, CREATE);

    addNumbers(restored, 2);

    assertThat(values(restored.get("seen").value())).containsExactly(6 + 1 + 2);
  }

  @Test
  void aVariableWithOtherOptionsKeepsThemAndGetsWhatAReadGave() {
    Variable plain = restored.root().getVariable("mean", Shape.of(2));
    restored.add("tied", plain);
    Variable seen = ownVariable(restored, "seen", DType.INT64, Aggregation.ONLY_FIRST_REPLICA, 1);

    Checkpoints.restore(restored, FROZEN);

    assertThat(plain.synchronization()).isEqualTo(Synchronization.ON_WRITE);
    assertThat(values(plain.value())).containsExactly(1.75, 1.75);
    assertThat(values(seen.value())).containsExactly(6);
    assertThat(seen.replicaValues()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void aTensorThatWasEditedWinsOverTheOwnValues(int length) {
    Path edited = dir.resolve("edited");
    try (Weights weights = Weights.open(FROZEN)) {
      Map<String, Tensor> tensors =
          Map.of("mean", k.constant(9, Shape.of(length)), "seen", weights.load("seen", k));
      Safetensors.save(edited, tensors, weights.metadata());
    }

    Checkpoints.restore(restored, edited, CREATE);

    assertThat(values(restored.get("mean").value())).hasSize(length).containsOnly(9);
    assertThat(restored.get("seen").replicaValues()).hasSize(3);
  }

  /** Two replicas' values of 2^20 longs are exactly the 16 MiB that the header takes. */
  @ParameterizedTest
  @CsvSource({"1048576, 2", "1048577, 3"})
  void ownValuesThatOutgrowTheHeaderBecomeTensors(int length, int tensors) {
    ownVariable(saved, "v", DType.INT64, SUM, length);
    addNumbers(saved, 2);
    saved.root().getVariable("isotensor.replica_1/v", Shape.of(1));
    Path file = save();

    Checkpoints.restore(restored, file, CREATE);

    assertThat(describe(restored)).isEqualTo(describe(saved));
    try (Weights weights = Weights.open(file)) {
      assertThat(weights.metadata()).containsEntry("isotensor.format_version", "1");
      assertThat(weights.metadata().get("isotensor.variables").split("\"path\"", -1))
          .as("an entry for each tensor")
          .hasSize(tensors + 1);
      assertThat(weights.entries()).hasSize(tensors);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      "aggregation": "median" | there is no aggregation 'median'
      "aggregation": "mean" | cannot have its aggregation MEAN
      "replicas": [{"weight": 1, "data": "AAAAAA=="}] | has replicas, but is not on_read
      "synchronization": "on_read", "replicas": [{"weight": -1, "data": "AAAAAA=="}] | a finite weight
      "synchronization": "on_read", "replicas": [{"weight": 1}] | either data or tensor
      "synchronization": "on_read", "replicas": [{"weight": 1, "data": "A?"}] | bad JSON
      "synchronization": "on_read", "replicas": [{"weight": 1, "data": 5}] | bad JSON
      "synchronization": "on_read", "replicas": [{"weight": 1, "tensor": "x"}] | there is no tensor for 'x'
      """)
  void corruptFieldsAreRefused(String fields, String cause) {
    Path file = dir.resolve("corrupt");
    String variables = "[{\"path\": \"v\", \"trainable\": false, " + fields + "}]";
    Safetensors.save(
        file,
        Map.of("v", k.constant(0, Shape.of(), DType.INT32)),
        Map.of("isotensor.format_version", "1", "isotensor.variables", variables));

    assertRefused(file, () -> Checkpoints.restore(restored, file, CREATE), cause);
    assertThat(restored.paths()).isEmpty();
  }

  private Path save() {
    Path file = dir.resolve("saved");
    Checkpoints.save(saved, file);
    return file;
  }

  private static Variable ownVariable(
      VariableStore store, String name, DType dtype, Aggregation aggregation, int length) {
    return store
        .root()
        .getVariable(
            name,
            VariableSpec.of(Shape.of(length))
                .withDType(dtype)
                .withInitializer(Initializers.zero())
                .withSynchronization(ON_READ)
                .withAggregation(aggregation));
  }

  /** Has each replica add its number plus one to every variable. The first has two rows. */
  private void addNumbers(VariableStore store, int count) {
    try (Replicas replicas = Replicas.onThreads(store, count, 1)) {
      replicas.step(
          SEED,
          Collections.nCopies(count + 1, 0),
          (replica, share) -> {
            for (Variable variable : store.globalVariables()) {
              variable.assignAdd(k.constant(replica.number() + 1, Shape.of(), variable.dtype()));
            }
            return k.constant(0, Shape.of());
          });
    }
  }

  private static List<List<Object>> describe(VariableStore store) {
    return store.globalVariables().stream()
        .map(
            v ->
                List.<Object>of(
                    v.toString(),
                    v.isTrainable(),
                    v.synchronization(),
                    v.aggregation(),
                    v.replicaValues().stream()
                        .map(own -> own.weight() + " of " + own.value().digest())
                        .toList()))
        .toList();
  }
}

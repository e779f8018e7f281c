package org.isotensor.weights;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.isotensor.weights.NarrowSamples.AS_STORED;
import static org.isotensor.weights.NarrowSamples.DTYPES;
import static org.isotensor.weights.NarrowSamples.SHAPE;
import static org.isotensor.weights.NarrowSamples.assertStored;
import static org.isotensor.weights.NarrowSamples.assertWidened;
import static org.isotensor.weights.NarrowSamples.narrow;
import static org.isotensor.weights.NarrowSamples.wide;

import java.nio.file.Path;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.isotensor.DType;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.isotensor.random.Seed;
import org.isotensor.variables.VariableStore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Narrow variables in checkpoints and imports. */
class NarrowStoresTest extends WeightsTestBase {
  private static final Path VERSION_2 = narrow("checkpoint-v2.safetensors");
  private static final Path FOREIGN = narrow("all.safetensors");
  private static final RestoreOptions CREATE_EXTRA =
      RestoreOptions.defaults().withExtra(RestoreOptions.Policy.CREATE);

  private final VariableStore store = VariableStore.deferred(k, Seed.of(0));

  @Override
  void closeOwned() {
    store.close();
  }

  @Test
  void aCheckpointCreatesVariablesOfItsStoredDTypesAndSavesThemAgain() {
    Path file = dir.resolve("model");
    try (VariableStore first = VariableStore.deferred(k, Seed.of(0))) {
      Checkpoints.restore(first, VERSION_2, CREATE_EXTRA);
      Checkpoints.save(first, file);
    }
    Checkpoints.restore(store, file, CREATE_EXTRA);

    assertAllStored();
    assertThat(store.trainableVariables()).containsExactly(store.get("tied"));
    assertThat(store.pathsOf(store.get("tied"))).containsExactly("bfloat16", "tied");
    assertThat(k.peakBytes()).isEqualTo(k.liveBytes());
  }

  @ParameterizedTest
  @EnumSource(DType.class)
  void onlyANarrowVariableCallsForVersionTwo(DType dtype) {
    Path file = dir.resolve("model");
    try (Tensor value = k.constant(1, SHAPE, dtype)) {
      store.add("w", k.createVariable(value, "w"));
    }
    Checkpoints.save(store, file);
    try (Weights weights = Weights.open(file)) {
      assertThat(weights.metadata())
          .containsEntry("isotensor.format_version", DTYPES.contains(dtype) ? "2" : "1")
          .containsKey("isotensor.crc32");
    }
  }

  @Test
  void aCheckpointNeverWidens() {
    declare(NarrowSamples::wide);
    assertRefused(
        VERSION_2,
        () -> Checkpoints.restore(store, VERSION_2, CREATE_EXTRA),
        "'bfloat16' (float32 [2, 3] in the store, bfloat16 [2, 3] in the file)",
        "'uint8' (int32 [2, 3] in the store, uint8 [2, 3] in the file)");
  }

  @ParameterizedTest
  @ValueSource(strings = {"checkpoint-v2.safetensors", "all.safetensors"})
  void aNarrowTensorFitsItsOwnDType(String file) {
    declare(UnaryOperator.identity());
    Checkpoints.restore(store, narrow(file), CREATE_EXTRA);
    assertAllStored();
  }

  @ParameterizedTest
  @ValueSource(strings = {"checkpoint-v2.safetensors", "all.safetensors"})
  void aNarrowTensorFitsNoOtherOfItsWidth(String file) {
    declare(dtype -> dtype.isFloat() ? DType.FLOAT16 : DType.INT8);
    assertThat(Checkpoints.compare(store, narrow(file), CREATE_EXTRA).mismatched())
        .containsOnlyKeys("bfloat16", "uint8");
    try (Weights weights = Weights.open(narrow(file))) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> Importer.of(weights, store).importAll())
          .withMessageContaining("it gives bfloat16 [2, 3], but the store has float16 [2, 3]");
    }
    assertThat(k.liveBytes()).isZero();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anotherFileWidensIntoWideAndCreatedVariables(boolean declared) {
    if (declared) {
      declare(NarrowSamples::wide);
    }
    Checkpoints.restore(store, FOREIGN, CREATE_EXTRA);
    DTYPES.forEach(dtype -> assertWidened(valueOf(dtype), dtype));
  }

  @Test
  void aNarrowedFileOfVersionOneStillWidens() {
    Path file = narrowedVersionOne();
    Checkpoints.restore(store, file, CREATE_EXTRA);
    assertWidened(store.get("a").value(), DType.FLOAT16);
  }

  @Test
  void oneTensorCannotFillVariablesOfTwoDTypes() {
    Path file = narrowedVersionOne();
    store.add("a", k.declareVariable(SHAPE, DType.FLOAT16, "a"));
    store.add("b", k.declareVariable(SHAPE, DType.FLOAT32, "b"));
    assertRefused(
        file,
        () -> Checkpoints.restore(store, file, CREATE_EXTRA.withValuesOnly(true)),
        "nothing was restored",
        "'b' (tied to 'a' in the file");
  }

  @Test
  void anEngineWithoutTheDTypeIsNamed() {
    try (VariableStore wide =
        VariableStore.deferred(NarrowSamples.withoutNarrowDTypes(k), Seed.of(0))) {
      assertRefused(
          VERSION_2,
          () -> Checkpoints.restore(wide, VERSION_2, CREATE_EXTRA),
          "'int8' (int8 in the file, which the engine java does not hold)");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anImportFollowsTheVariableOrElseTheOptions(boolean asStored) {
    for (DType dtype : DTYPES) {
      try (Weights weights = Weights.open(VERSION_2, AS_STORED.withNarrowDTypes(asStored))) {
        String name = dtype.toString();
        assertStored(importInto(weights, name, dtype).value(), dtype);
        assertWidened(importInto(weights, name, wide(dtype)).value(), dtype);
        assertThat(Importer.of(weights, store).variable(name).dtype())
            .isEqualTo(asStored ? dtype : wide(dtype));
      }
    }
  }

  private Variable importInto(Weights weights, String name, DType dtype) {
    String path = name + " as " + dtype;
    store.add(path, k.declareVariable(SHAPE, dtype, path));
    return Importer.of(weights, store).variable(name, path);
  }

  /** As if another tool had halved a float32 checkpoint. */
  private Path narrowedVersionOne() {
    Path file = dir.resolve("halved");
    try (Tensor half = Npy.load(narrow("float16.npy"), k, AS_STORED)) {
      Safetensors.save(
          file,
          Map.of("a", half),
          Map.of(
              "isotensor.format_version",
              "1",
              "isotensor.variables",
              "[{\"path\":\"a\",\"trainable\":true},{\"path\":\"b\",\"tied_to\":\"a\"}]"));
    }
    return file;
  }

  private void declare(UnaryOperator<DType> dtypeFor) {
    for (DType dtype : DTYPES) {
      String path = dtype.toString();
      store.add(path, k.declareVariable(SHAPE, dtypeFor.apply(dtype), path));
    }
  }

  private void assertAllStored() {
    DTYPES.forEach(dtype -> assertStored(valueOf(dtype), dtype));
  }

  private Tensor valueOf(DType dtype) {
    return store.get(dtype.toString()).value();
  }
}

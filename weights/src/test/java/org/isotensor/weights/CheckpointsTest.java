package org.isotensor.weights;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.isotensor.Backend;
import org.isotensor.BackendOptions;
import org.isotensor.Backends;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.isotensor.init.Initializers;
import org.isotensor.random.Seed;
import org.isotensor.variables.VariableStore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CheckpointsTest extends WeightsTestBase {
  static final Path VERSION_1 = FIXTURES.resolve("checkpoint-v1.safetensors");
  static final Path WITH_CHECKSUMS = FIXTURES.resolve("checkpoint-v1-crc32.safetensors");

  private static final Map<String, String> STRINGS =
      Map.of("step", "1200", "note", "caf\u00e9 \"1\"\n");
  private static final RestoreOptions STRICT = RestoreOptions.defaults();
  private static final RestoreOptions CREATE_EXTRA = STRICT.withExtra(RestoreOptions.Policy.CREATE);
  private static final RestoreOptions LENIENT =
      STRICT.withExtra(RestoreOptions.Policy.IGNORE).withMissing(RestoreOptions.Policy.IGNORE);

  private final VariableStore store = VariableStore.deferred(k, Seed.of(0));

  @Override
  void closeOwned() {
    store.close();
  }

  /** Saves the model that {@link #VERSION_1} holds. */
  private Path saveModel() {
    Path file = dir.resolve("model");
    try (VariableStore model = VariableStore.create(k, Seed.of(0))) {
      Variable embedding =
          model.add("embed/w", k.createVariable(new float[] {1, 2, 3, 4, 5, -0f}, Shape.of(2, 3)));
      model.add("mask", k.createVariable(new boolean[] {true, false, true}, Shape.of(3)));
      model.add("out/w", embedding);
      model.add("norm/mean", k.createVariable(new double[] {0.1}, Shape.of(1))).setTrainable(false);
      model.add("step", k.createVariable(new long[] {(1L << 53) + 1}, Shape.of()));
      model.add("empty", k.createVariable(new int[0], Shape.of(0, 2)));
      model.addToCollection("decay", embedding);
      model.addToCollection("a \"b\"", embedding);
      Checkpoints.save(model, file, STRINGS);
    }
    return file;
  }

  private Variable declare(String path, long... dims) {
    return store.root().getVariable(path, Shape.of(dims), Initializers.named("one"));
  }

  @Test
  void savesVersionOneByteForByte() {
    assertThat(saveModel()).hasSameBinaryContentAs(WITH_CHECKSUMS);
  }

  @Test
  void checksumsAreOneReservedKeyThatOlderReadersSkip() {
    try (Weights plain = Weights.open(VERSION_1);
        Weights summed = Weights.open(WITH_CHECKSUMS)) {
      Map<String, String> metadata = new TreeMap<>(summed.metadata());
      assertThat(metadata.remove("isotensor.crc32")).isNotNull();
      assertThat(metadata).isEqualTo(plain.metadata());
      assertThat(summed.entries()).hasToString(plain.entries().toString());
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void versionOneRestoresWholeIntoAnEmptyStore(boolean checksums) {
    Path file = checksums ? WITH_CHECKSUMS : VERSION_1;
    RestoreReport report = Checkpoints.restore(store, file, CREATE_EXTRA);

    assertThat(store.paths())
        .containsExactly("embed/w", "mask", "out/w", "norm/mean", "step", "empty")
        .isEqualTo(report.extra());
    Variable embedding = store.get("embed/w");
    assertThat(store.get("out/w")).isSameAs(embedding);
    assertThat(store.trainableVariables()).containsExactly(embedding);
    assertThat(store.collectionsOf(embedding)).containsExactly("decay", "a \"b\"");
    assertThat(values(embedding.value())).isEqualTo(new double[] {1, 2, 3, 4, 5, -0.0});
    assertThat(values(store.get("mask").value())).containsExactly(1, 0, 1);
    assertThat(values(store.get("norm/mean").value())).containsExactly(0.1);
    assertThat(store.get("empty").shape()).isEqualTo(Shape.of(0, 2));
    try (Tensor step = store.get("step").value()) {
      assertThat(step.toLong()).isEqualTo((1L << 53) + 1);
    }
    assertThat(report.strings()).isEqualTo(STRINGS).isEqualTo(Checkpoints.strings(file));
    assertThat(Checkpoints.restore(store, file))
        .hasToString("6 matched, 0 missing, 0 extra, 0 mismatched");
  }

  @Test
  void reportsEveryDifferenceAndChangesNothing() {
    Variable fits = declare("embed/w", 2, 3);
    declare("out/w", 3, 2);
    declare("norm/mean", 1);
    declare("head", 1);
    store.initializeAll();

    assertRefused(
        VERSION_1,
        () -> Checkpoints.restore(store, VERSION_1),
        "missing from the file: 'head'",
        "extra in the file: 'mask', 'step', 'empty'",
        "'out/w' (float32 [3, 2] in the store, float32 [2, 3] in the file)",
        "'norm/mean' (float32 [1] in the store, float64 [1] in the file)");
    assertRefused(
        VERSION_1, () -> Checkpoints.restore(store, VERSION_1, CREATE_EXTRA), "mismatched");
    RestoreReport report = Checkpoints.compare(store, VERSION_1, STRICT);
    assertThat(report.matched()).containsExactly("embed/w");
    assertThat(report.missing()).containsExactly("head");
    assertThat(report.mismatched()).containsOnlyKeys("out/w", "norm/mean");
    assertThat(values(fits.value())).containsOnly(1);
    assertThat(store.paths()).hasSize(4);
    assertThat(store.collection("decay")).isEmpty();
  }

  @Test
  void aLoadThatFailsLateChangesNothing() throws IOException {
    Variable early = declare("a", 1);
    Path file =
        file(
            "plain",
            Samples.safetensors(
                "{'a':{'dtype':'F32','shape':[1],'data_offsets':[0,4]},'b':{'dtype':'U64','shape':[],'data_offsets':[4,12]}}",
                Samples.buffer(12).putFloat(5).putLong(-1).array()));
    assertRefused(file, () -> Checkpoints.restore(store, file, CREATE_EXTRA), "tensor 'b'");
    assertThat(early.isInitialized()).isFalse();
    assertThat(store.paths()).containsExactly("a");
  }

  @Test
  void declaredVariablesNeedRoomForOneCopy() {
    Path file = dir.resolve("large");
    declare("a", 1000);
    declare("b", 1000);
    store.initializeAll();
    Checkpoints.save(store, file);
    try (Backend tight = Backends.open("java", BackendOptions.defaults().withMaxBytes(8000));
        VariableStore target = VariableStore.deferred(tight, Seed.of(1))) {
      store.paths().forEach(path -> target.root().getVariable(path, Shape.of(1000)));
      Checkpoints.restore(target, file);
      assertThat(values(target.get("b").value())).containsOnly(1);
      assertThat(tight.liveBytes()).isEqualTo(8000);
    }
  }

  @Test
  void theFilterHidesPathsOnBothSides() {
    Variable output = declare("out/w", 2, 3);
    Variable other = declare("step", 7);
    assertThat(
            Checkpoints.restore(
                store, VERSION_1, STRICT.withFilter(path -> path.startsWith("out/"))))
        .hasToString("1 matched, 0 missing, 0 extra, 0 mismatched");
    assertThat(values(output.value())).startsWith(1, 2, 3);
    assertThat(other.isInitialized()).isFalse();
  }

  @Test
  void missingVariablesAreLeftOrInitialized() {
    Variable head = declare("head", 2);
    assertThat(Checkpoints.restore(store, VERSION_1, LENIENT).missing()).containsExactly("head");
    assertThat(head.isInitialized()).isFalse();
    Checkpoints.restore(store, VERSION_1, LENIENT.withMissing(RestoreOptions.Policy.CREATE));
    assertThat(values(head.value())).containsExactly(1, 1);
    assertThat(store.paths()).containsExactly("head");
  }

  @Test
  void flagsAndCollectionsComeBackUnlessOnlyValuesAreWanted() {
    Variable frozen = declare("embed/w", 2, 3);
    frozen.setTrainable(false);
    Checkpoints.restore(store, VERSION_1, LENIENT.withValuesOnly(true));
    assertThat(frozen.isTrainable()).isFalse();
    assertThat(store.collection("decay")).isEmpty();
    Checkpoints.restore(store, VERSION_1, LENIENT);
    assertThat(frozen.isTrainable()).isTrue();
    assertThat(store.collection("decay")).containsExactly(frozen);
  }

  @Test
  void aTieInTheFileIsNotLostSilently() {
    declare("embed/w", 2, 3);
    Variable untied = declare("out/w", 2, 3);
    assertRefused(
        VERSION_1,
        () -> Checkpoints.restore(store, VERSION_1, LENIENT),
        "'out/w' (tied to 'embed/w' in the file, but not in the store)");
    Checkpoints.restore(store, VERSION_1, LENIENT.withValuesOnly(true));
    assertThat(values(untied.value())).startsWith(1, 2, 3);
  }

  @Test
  void aTieInTheStoreTakesOneTensor() {
    Variable tied = store.add("b", declare("a", 1));
    Path file = dir.resolve("plain");
    try (Tensor two = k.constant(2, Shape.of(1))) {
      Safetensors.save(file, new TreeMap<>(Map.of("a", two, "b", two)));
      assertRefused(
          file,
          () -> Checkpoints.restore(store, file),
          "'b' (tied to 'a' in the store, but not in the file)");
      Safetensors.save(file, Map.of("b", two));
    }
    assertThat(Checkpoints.restore(store, file).missing()).isEmpty();
    assertThat(values(tied.value())).containsExactly(2);
  }

  @Test
  void anExtraPathJoinsItsTie() {
    Variable output = declare("out/w", 2, 3);
    Checkpoints.restore(store, VERSION_1, CREATE_EXTRA);
    assertThat(store.pathsOf(output)).containsExactly("out/w", "embed/w");
  }

  @Test
  void otherFormatsRestoreToo() {
    Variable half = declare("f16", 3, 4);
    Path file = made("onnx_typed_fields.onnx");
    assertRefused(
        file, () -> Checkpoints.restore(store, file, CREATE_EXTRA), "'labels' (string in the file");
    Checkpoints.restore(store, file, LENIENT);
    assertThat(values(half.value())).startsWith(2.287109375);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      3 | a later layout | format version is '3', but this release reads only versions 1 and 2
      1 | [] | no entry for the tensor 'w'
      1 | [{"path":"w","trainable":true},{"path":"x","trainable":true}] | no tensor for 'x'
      1 | [{"path":"w","trainable":true},{"path":"w","tied_to":"w"}] | 'w' is listed twice
      1 | [{"path":"w","tied_to":"x"}] | does not come before it
      1 | [{"path":"w","trainable":true,"collections":[""]}] | empty path or collection name
      1 | [{"path":"w","trainable":"yes"}] | bad JSON
      """)
  void refusesOtherVersionsAndCorruptMetadata(String version, String variables, String cause) {
    Path file = dir.resolve("model");
    try (Tensor w = k.constant(1, Shape.of())) {
      Safetensors.save(
          file,
          Map.of("w", w),
          Map.of("isotensor.format_version", version, "isotensor.variables", variables));
    }
    assertRefused(file, () -> Checkpoints.restore(store, file, CREATE_EXTRA), cause);
    assertThat(store.paths()).isEmpty();
  }

  @Test
  void aRefusedSaveLeavesThePreviousFile() {
    Path file = saveModel();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Checkpoints.save(store, file, Map.of("isotensor.variables", "")))
        .withMessageContaining("'isotensor.variables'");
    store.initialize(List.of(declare("a", 1)));
    declare("b", 1);
    assertThatIllegalStateException()
        .isThrownBy(() -> Checkpoints.save(store, file))
        .withMessageContaining("'b' is not initialized");
    assertThat(file).hasSameBinaryContentAs(WITH_CHECKSUMS);
  }
}

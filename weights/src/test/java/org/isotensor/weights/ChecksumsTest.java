package org.isotensor.weights;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.isotensor.random.Seed;
import org.isotensor.variables.VariableStore;
import org.isotensor.weights.internal.io.Chunk;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ChecksumsTest extends WeightsTestBase {
  private final VariableStore store = VariableStore.create(k, Seed.of(0));

  @Override
  void closeOwned() {
    store.close();
  }

  /** Saves 'first' and 'last', whose data ends the file, as ones, and then sets both to zero. */
  private byte[] saveOnes(DType dtype, long lastSize) throws IOException {
    for (String path : List.of("first", "last")) {
      try (Tensor ones = k.constant(1, Shape.of(path.equals("last") ? lastSize : 1), dtype)) {
        store.addToCollection("decay", store.add(path, k.createVariable(ones, path)));
      }
    }
    Checkpoints.save(store, dir.resolve("model"), Map.of("step", "1200"));
    for (String path : store.paths()) {
      Variable variable = store.get(path);
      try (Tensor zeros = k.constant(0, variable.shape(), dtype)) {
        variable.assign(zeros);
      }
    }
    return Files.readAllBytes(dir.resolve("model"));
  }

  private void assertFlipRefused(byte[] saved, int at, int bit, String... causes)
      throws IOException {
    byte[] bytes = saved.clone();
    bytes[at] ^= (byte) (1 << bit);
    Path file = file("flipped", bytes);
    assertRefused(file, () -> Checkpoints.restore(store, file), causes);
    assertThat(values(store.get("first").value())).containsExactly(0);
    assertThat(values(store.get("last").value())).startsWith(0);
  }

  @ParameterizedTest
  @EnumSource(DType.class)
  void anyFlippedBitOfTheDataIsRefused(DType dtype) throws IOException {
    byte[] saved = saveOnes(dtype, 1);
    for (int bit = 0; bit < 2 * 8 * dtype.byteSize(); bit++) {
      String name = bit < 8 * dtype.byteSize() ? "'last'" : "'first'";
      assertFlipRefused(saved, saved.length - 1 - bit / 8, bit % 8, name, "checksum");
    }
  }

  @Test
  void everyPieceOfALargeTensorCounts() throws IOException {
    int pieces = 5;
    byte[] saved = saveOnes(DType.FLOAT64, pieces * (Chunk.BYTES / 8L));
    for (int at : List.of(saved.length - 1, saved.length - pieces * Chunk.BYTES)) {
      assertFlipRefused(saved, at, 0, "'last'", "checksum");
    }
    Checkpoints.restore(store, dir.resolve("model"));
    assertThat(values(store.get("last").value())).startsWith(1).endsWith(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\"1200", "step\":", "decay"})
  void aFlippedBitOfAStringIsRefused(String text) throws IOException {
    byte[] saved = saveOnes(DType.FLOAT32, 1);
    int at = new String(saved, ISO_8859_1).indexOf(text) + 1;
    assertFlipRefused(saved, at, 0, "the string '", "checksum");
  }

  @Test
  void loadingOneTensorChecksOnlyThatOne() throws IOException {
    byte[] bytes = saveOnes(DType.FLOAT32, 1);
    bytes[bytes.length - 1] ^= 1;
    Path file = file("flipped", bytes);
    assertLoadRefused(file, "last", "checksum");
    assertThat(values(file, "first")).containsExactly(1);
  }

  @Test
  void metadataCopiedToOtherValuesGetsTheirChecksums() throws IOException {
    saveOnes(DType.FLOAT32, 1);
    Path edited = dir.resolve("edited");
    try (Weights weights = Weights.open(dir.resolve("model"));
        Tensor two = k.constant(2, Shape.of(1))) {
      Safetensors.save(edited, Map.of("first", two, "last", two), weights.metadata());
    }
    Checkpoints.restore(store, edited);
    assertThat(values(store.get("last").value())).containsExactly(2);
  }
}

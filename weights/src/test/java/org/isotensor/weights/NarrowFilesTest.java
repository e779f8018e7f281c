package org.isotensor.weights;

import static org.assertj.core.api.Assertions.assertThat;
import static org.isotensor.weights.NarrowSamples.AS_STORED;
import static org.isotensor.weights.NarrowSamples.DTYPES;
import static org.isotensor.weights.NarrowSamples.assertStored;
import static org.isotensor.weights.NarrowSamples.assertWidened;
import static org.isotensor.weights.NarrowSamples.narrow;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Scope;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.weights.internal.io.Chunk;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Narrow tensors as stored, against Python's files. {@link TablesTest} covers ONNX and GraphDef.
 */
class NarrowFilesTest extends WeightsTestBase {
  @ParameterizedTest
  @CsvSource({
    "all.safetensors, 4",
    "sharded.safetensors.index.json, 4",
    "big_endian_fortran.npz, 3"
  })
  void loadsEveryBitOnRequestAndWidensOtherwise(String file, int count) {
    try (Weights stored = Weights.open(narrow(file), AS_STORED);
        Weights widened = Weights.open(narrow(file))) {
      assertThat(stored.entries()).hasSize(count);
      for (WeightsEntry entry : stored.entries()) {
        DType dtype = entry.dtype().orElseThrow();
        assertThat(dtype).hasToString(entry.name());
        assertStored(stored.load(entry.name(), k), dtype);
        assertWidened(widened.load(entry.name(), k), dtype);
      }
    }
  }

  @Test
  void savesTheBytesThatSafetensorsDoes() {
    Path file = dir.resolve("model");
    try (Scope scope = k.scope();
        Weights weights = Weights.open(narrow("all.safetensors"), AS_STORED)) {
      Map<String, Tensor> tensors = new LinkedHashMap<>();
      DTYPES.forEach(dtype -> tensors.put(dtype.toString(), weights.load(dtype.toString(), k)));
      Safetensors.save(file, tensors);
    }
    assertThat(file).hasSameBinaryContentAs(narrow("all.safetensors"));
  }

  @ParameterizedTest
  @EnumSource(names = {"FLOAT16", "INT8", "UINT8"})
  void savesTheBytesThatNumPyDoes(DType dtype) {
    Path file = dir.resolve("array");
    Tensor tensor = Npy.load(narrow(dtype + ".npy"), k, AS_STORED);
    Npy.save(file, tensor);
    assertStored(tensor, dtype);
    assertThat(file).hasSameBinaryContentAs(narrow(dtype + ".npy"));
  }

  @Test
  void npyRefusesBfloat16WithTheRemedy() throws IOException {
    Path file = dir.resolve("array");
    try (Tensor tensor = k.constant(1, Shape.of(2), DType.BFLOAT16)) {
      assertRefused(
          file, () -> Npy.save(file, tensor), "no bfloat16", "Safetensors.save", "FLOAT32");
    }
    assertThat(fileNames()).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(names = {"FLOAT16", "BFLOAT16"})
  void everyPatternComesBackInNoMoreRoomThanItsOwn(DType dtype) {
    short[] bits = new short[Chunk.BYTES + 1];
    for (int i = 0; i < bits.length; i++) {
      bits[i] = (short) (i + i / 65536);
    }
    Path file = dir.resolve("model");
    try (Tensor tensor = k.tensorAs(bits, Shape.of(bits.length), dtype)) {
      Safetensors.save(file, Map.of("w", tensor));
    }
    try (Weights weights = Weights.open(file, AS_STORED);
        Tensor tensor = weights.load("w", k)) {
      assertThat(tensor.toShortArray()).isEqualTo(bits);
      assertThat(k.peakBytes()).isEqualTo(2L * bits.length);
    }
  }

  @Test
  void anEngineWithoutTheDTypeIsNamedWithTheRemedy() {
    Path file = narrow("float16.npy");
    Backend wide = NarrowSamples.withoutNarrowDTypes(k);
    assertRefused(
        file,
        () -> Npy.load(file, wide, AS_STORED),
        "the engine java does not hold float16",
        "without ReadOptions.withNarrowDTypes it loads as float32");
    assertWidened(Npy.load(file, wide), DType.FLOAT16);
  }

  @Test
  void theOptionOutlivesTheOthers() {
    ReadOptions options = AS_STORED.withMaxExpandedBytes(1).withTrustedFolder(dir);
    assertStored(Npy.load(narrow("int8.npy"), k, options), DType.INT8);
  }
}

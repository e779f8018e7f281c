package org.isotensor.examples.llama;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.isotensor.examples.llama.LlamaTest.MODELS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.DType;
import org.isotensor.Scope;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.examples.Examples;
import org.isotensor.random.Seed;
import org.isotensor.weights.Safetensors;
import org.isotensor.weights.WeightsException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The memory that a model's weights take, and their way back to files. */
class LlamaStorageTest {
  /** Each matrix of the model that these tests write has so many rows and columns. */
  private static final int SIDE = 512;

  private static final long MATRIX = SIDE * SIDE;
  private static final int MATRICES = 8;
  private static final int NORMS = 3;

  @TempDir Path source;
  @TempDir Path target;

  /** In bytes: the weights, the most while they load, and the most until a text is decoded. */
  private record Memory(long weights, long loading, long decoding) {}

  @ParameterizedTest
  @ValueSource(strings = {"java", "nd4j", "tensorflow", "djl"})
  void noMatrixIsEverWidened(String engine) throws IOException {
    writeSquareModel(tensors -> {});
    Memory widened = memory(engine, Precision.WIDENED);
    Memory stored = memory(engine, Precision.STORED);
    Memory int8 = memory(engine, Precision.INT8);

    assertThat(stored.weights()).isEqualTo(widened.weights() / 2).isEqualTo(stored.loading());
    assertThat(int8.weights()).isEqualTo(MATRICES * (MATRIX + 4 * SIDE) + NORMS * 2 * SIDE);
    // There is room for the activations, or for one matrix on its way to int8, but for no widened
    // one.
    assertThat(stored.decoding() - stored.weights()).isLessThan(3 * MATRIX);
    assertThat(int8.decoding() - int8.weights()).isLessThan(3 * MATRIX);
  }

  @ParameterizedTest
  @ValueSource(strings = {"java", "nd4j", "tensorflow", "djl"})
  void savesTheFilesOfTransformersByteForByte(String engine) throws IOException {
    for (String name : List.of("sharded", "half", "plain")) {
      Path model = MODELS.resolve(name);
      Path saved = target.resolve(name);
      assertThat(
              Examples.run(
                  "llama",
                  model.toString(),
                  "1",
                  "--tokens=2",
                  "--backend=" + engine,
                  "--save=" + saved))
          .isZero();
      assertSameFiles(saved, model);
    }
  }

  @Test
  void savesTheWeightsThatItHoldsAndTheTensorsThatItDoesNotUse() throws IOException {
    Consumer<Map<String, Tensor>> addHead =
        tensors -> tensors.put("lm_head.weight", tensors.get("model.embed_tokens.weight"));
    writeSquareModel(addHead);
    byte[] original = Files.readAllBytes(source.resolve("model.safetensors"));
    try (Backend k = Backends.open("java");
        Scope unused = k.scope()) {
      Llama model = Llama.load(source, k);
      long weights = k.liveBytes();
      writeSquareModel(
          addHead.andThen(tensors -> tensors.compute("model.norm.weight", (name, x) -> x.neg())));
      model.save(target);
      assertThat(k.liveBytes()).isEqualTo(weights);
    }
    assertThat(Files.readAllBytes(target.resolve("model.safetensors"))).isEqualTo(original);
  }

  @Test
  void savesOnlyStoredWeightsAndOverwritesNothing() throws IOException {
    Path model = MODELS.resolve("sharded");
    try (Backend k = Backends.open("java");
        Scope unused = k.scope()) {
      assertThatIllegalStateException()
          .isThrownBy(() -> Llama.load(model, k, Precision.INT8).save(target))
          .withMessage("cannot save int8 weights; load them as stored");
      assertThat(
              Examples.run("llama", model.toString(), "1", "--weights=widened", "--save=" + target))
          .isEqualTo(2);
      assertThat(target).isEmptyDirectory();

      Path other = Files.writeString(target.resolve("config.json"), "{}");
      assertThatIllegalArgumentException()
          .isThrownBy(() -> Llama.load(model, k).save(target))
          .withMessageContaining("is not empty");
      assertThat(filesOf(target)).containsExactly(other.getFileName());
    }
  }

  @Test
  void savesNoShardOutsideTheFolder() throws IOException {
    writeSquareModel(tensors -> {});
    try (Backend k = Backends.open("java");
        Scope unused = k.scope()) {
      Llama model = Llama.load(source, k);
      Files.writeString(
          source.resolve("model.safetensors.index.json"),
          "{\"weight_map\": {\"model.norm.weight\": \"../%s/model.safetensors\"}}"
              .formatted(source.getFileName()));
      assertThatThrownBy(() -> model.save(target.resolve("saved")))
          .isInstanceOf(WeightsException.class);
      assertThat(target).isEmptyDirectory();
    }
  }

  @Test
  void refusesIntegersThatHaveNoScales() throws IOException {
    writeSquareModel(
        tensors -> tensors.compute("model.embed_tokens.weight", (name, x) -> x.cast(DType.INT8)));
    try (Backend k = Backends.open("java")) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> Llama.load(source, k))
          .withMessageContaining("model.embed_tokens.weight holds int8, expected floats");
      assertThat(k.peakBytes()).isZero();
    }
  }

  private Memory memory(String engine, Precision precision) throws IOException {
    try (Backend k = Backends.open(engine);
        Scope unused = k.scope()) {
      Llama model = Llama.load(source, k, precision);
      long weights = k.liveBytes();
      long loading = k.peakBytes();
      RunLlama.generate(model, new int[8], 3, Sampling.GREEDY, token -> {});
      return new Memory(weights, loading, k.peakBytes());
    }
  }

  /** Writes a tied bfloat16 model of one layer. */
  private void writeSquareModel(Consumer<Map<String, Tensor>> edit) throws IOException {
    Files.writeString(
        source.resolve("config.json"),
        """
        {"vocab_size": %d, "hidden_size": %<d, "intermediate_size": %<d, "num_hidden_layers": 1,
        "num_attention_heads": 4, "tie_word_embeddings": true}
        """
            .formatted(SIDE));
    try (Backend k = Backends.open("java");
        Scope unused = k.scope()) {
      Tensor matrix =
          k.randomNormal(Shape.of(SIDE, SIDE), 0, 0.05, Seed.of(1)).cast(DType.BFLOAT16);
      Tensor ones = k.constant(1, Shape.of(SIDE), DType.BFLOAT16);
      Map<String, Tensor> tensors = new LinkedHashMap<>();
      Llama.shapes(new ModelFiles(source).config())
          .forEach(
              (part, shape) -> tensors.put(part + ".weight", shape.rank() == 2 ? matrix : ones));
      edit.accept(tensors);
      Safetensors.save(source.resolve("model.safetensors"), tensors);
    }
  }

  private static void assertSameFiles(Path actual, Path expected) throws IOException {
    assertThat(filesOf(actual)).isEqualTo(filesOf(expected));
    for (Path file : filesOf(expected)) {
      assertThat(actual.resolve(file)).hasSameBinaryContentAs(expected.resolve(file));
    }
  }

  private static List<Path> filesOf(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.map(Path::getFileName).sorted().toList();
    }
  }
}

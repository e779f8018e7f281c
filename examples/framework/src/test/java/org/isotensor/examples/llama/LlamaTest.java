package org.isotensor.examples.llama;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.Scope;
import org.isotensor.Tensor;
import org.isotensor.examples.Examples;
import org.isotensor.weights.Weights;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The models and what is expected of them come from models.py, in their folder. */
class LlamaTest {
  static final Path MODELS = Path.of("src/test/resources/org/isotensor/examples/llama");
  private static final Path PLAIN = MODELS.resolve("plain");
  private static final String SIZES =
      """
      "vocab_size": 40, "hidden_size": 16, "intermediate_size": 24, "num_hidden_layers": 2,
      "num_attention_heads": 4
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"java", "nd4j", "tensorflow", "djl"})
  void givesTheLogitsAndTheTokensOfTransformers(String engine) throws IOException {
    try (Backend k = Backends.open(engine)) {
      assertAnswers(k, "plain", Precision.STORED, "plain");
      assertAnswers(k, "half", Precision.STORED, "half");
      assertAnswers(k, "sharded", Precision.STORED, "sharded");
      assertAnswers(k, "sharded", Precision.WIDENED, "sharded");
      assertAnswers(k, "sharded", Precision.INT8, "sharded-int8");
      assertThat(k.liveBytes()).isZero();
    }
  }

  private static void assertAnswers(Backend k, String name, Precision precision, String answers)
      throws IOException {
    try (Scope unused = k.scope();
        Weights expected = Weights.open(MODELS.resolve(answers + ".safetensors"))) {
      Llama model = Llama.load(MODELS.resolve(name), k, precision);
      int[] text = expected.load("text", k).toIntArray();
      assertLogits(model, text, expected.load("logits", k));

      IntStream.Builder greedy = IntStream.builder();
      RunLlama.generate(model, Arrays.copyOf(text, 5), 12, Sampling.GREEDY, greedy);
      assertThat(greedy.build().toArray()).isEqualTo(expected.load("greedy", k).toIntArray());
    }
  }

  /** Feeds a prompt, then several more tokens at once, and then one at a time. */
  private static void assertLogits(Llama model, int[] text, Tensor expected) {
    try (Cache cache = model.newCache(text.length)) {
      for (int end = 5; end <= text.length; end += end == 5 ? 4 : 1) {
        Tensor logits = model.next(cache, Arrays.copyOfRange(text, cache.length(), end));

        assertThat(logits.toFloatArray())
            .as("the logits after %d tokens", end)
            .containsExactly(expected.slice(0, end - 1, end).toFloatArray(), within(1e-4f));
      }
    }
  }

  @Test
  void readsTheRotarySettingsOfVersion4() throws IOException {
    Config older =
        read(
            """
            "head_dim": 8, "rope_theta": 100.0, "rope_scaling": {"rope_type": "llama3", "factor": 8.0,
            "low_freq_factor": 1.0, "high_freq_factor": 4.0, "original_max_position_embeddings": 32}
            """);
    Config linear = read("\"rope_scaling\": {\"type\": \"linear\", \"factor\": 2}");

    assertThat(older.rope()).isEqualTo(Config.read(MODELS.resolve("sharded/config.json")).rope());
    assertThat(linear.rope().frequencies(4)).containsExactly(0.5, 0.005);
    assertThat(read("\"rope_scaling\": null").rope().frequencies(4)).containsExactly(1, 0.01);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "model_type": "gemma"                           | model_type is gemma, expected llama
          "hidden_act": "gelu"                            | hidden_act is gelu, expected silu
          "attention_bias": true                          | attention_bias is true, expected false
          "rope_parameters": {"rope_type": "yarn"}        | rope_parameters.rope_type is yarn
          "rope_scaling": {"rope_type": "llama3"}         | original_max_position_embeddings is missing
          "quantization_config": {"quant_method": "gptq"} | quant_method is gptq
          "num_key_value_heads": 3                        | num_key_value_heads is 3
          "head_dim": 2.5                                 | head_dim is 2.5, expected a whole number
          "rms_norm_eps": "small"                         | rms_norm_eps is small
          "head_dim":                                     | is not JSON
          """)
  void refusesWhatItDoesNotSupport(String setting, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> read(setting))
        .withMessageContainingAll("config.json", message);
  }

  @Test
  void refusesWeightsThatDoNotFitTheConfig() throws IOException {
    read("\"num_key_value_heads\": 2");
    Files.copy(PLAIN.resolve("model.safetensors"), folder.resolve("model.safetensors"));
    try (Backend k = Backends.open("java")) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> Llama.load(folder, k))
          .withMessageContaining("k_proj.weight is [16, 16], expected [8, 16]");
      assertThat(k.liveBytes()).isZero();
    }
  }

  @Test
  void runsAsACommand() {
    assertThat(Examples.run("llama", PLAIN.toString(), "1", "39", "--tokens", "3")).isZero();
    assertThat(
            Examples.run(
                "llama",
                PLAIN.toString(),
                "1",
                "--temperature=2",
                "--top-k=9",
                "--top-p=0.9",
                "--seed=3",
                "--reproducible"))
        .isZero();
    assertThat(Examples.run("llama", PLAIN.toString(), "1", "--top-p=0")).isEqualTo(2);
    assertThat(Examples.run("llama", PLAIN.toString(), "1", "40")).isEqualTo(2);
    assertThat(Examples.run("llama", folder.toString(), "1")).isEqualTo(2);
  }

  private Config read(String settings) throws IOException {
    Path file = folder.resolve("config.json");
    return Config.read(Files.writeString(file, "{" + SIZES + ", " + settings + "}"));
  }
}

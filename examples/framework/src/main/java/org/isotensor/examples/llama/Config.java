package org.isotensor.examples.llama;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.Collectors;
import org.isotensor.RopeOptions;

/**
 * What {@code config.json} says of a model.
 *
 * @param isTied the embedding also gives the logits
 * @param endTokens those that end a text
 */
public record Config(
    int vocabulary,
    int width,
    int hiddenWidth,
    int layers,
    int heads,
    int keyHeads,
    int headSize,
    double epsilon,
    boolean isTied,
    RopeOptions rope,
    Set<Integer> endTokens) {

  /**
   * Reads the file, with the defaults of transformers.
   *
   * @throws IllegalArgumentException naming a setting that this example does not support
   */
  public static Config read(Path file) throws IOException {
    Settings json = new Settings(file);
    json.oneOf("model_type", "llama");
    json.oneOf("hidden_act", "silu");
    json.oneOf("attention_bias", "false");
    json.oneOf("mlp_bias", "false");
    if (json.hasAnyUnder("quantization_config")) {
      throw json.unsupported("quantization_config.quant_method", "weights that are not quantized");
    }
    int width = json.count("hidden_size");
    int heads = json.count("num_attention_heads");
    int keyHeads = json.count("num_key_value_heads", heads);
    int headSize = json.count("head_dim", width / heads);
    if (heads % keyHeads != 0) {
      throw json.unsupported("num_key_value_heads", "a divisor of the " + heads + " heads");
    }
    if (headSize == 0 || headSize % 2 != 0) {
      throw json.unsupported("head_dim", "an even number, by default hidden_size / heads");
    }
    if (!json.all("eos_token_id").stream().allMatch(id -> id.matches("-?\\d{1,9}"))) {
      throw json.unsupported("eos_token_id", "token ids");
    }
    return new Config(
        json.count("vocab_size"),
        width,
        json.count("intermediate_size"),
        json.count("num_hidden_layers"),
        heads,
        keyHeads,
        headSize,
        json.positive("rms_norm_eps", 1e-6),
        json.oneOf("tie_word_embeddings", "false", "true").equals("true"),
        rope(json, headSize),
        json.all("eos_token_id").stream()
            .map(Integer::valueOf)
            .collect(Collectors.toUnmodifiableSet()));
  }

  /** Version 4 of transformers writes rope_theta and rope_scaling, and 5 writes rope_parameters. */
  private static RopeOptions rope(Settings json, int headSize) {
    String in = json.hasAnyUnder("rope_scaling") ? "rope_scaling." : "rope_parameters.";
    json.oneOf("partial_rotary_factor", "1", "1.0");
    json.oneOf(in + "partial_rotary_factor", "1", "1.0");
    double base = json.positive(in + "rope_theta", json.positive("rope_theta", 10_000));
    double[] frequencies = RopeOptions.defaults().withBase(base).frequencies(headSize);
    String kind = in + (json.has(in + "rope_type") ? "rope_type" : "type");
    switch (json.oneOf(kind, "default", "linear", "llama3")) {
      case "linear" ->
          Arrays.setAll(frequencies, i -> frequencies[i] / json.positive(in + "factor"));
      case "llama3" -> Arrays.setAll(frequencies, i -> slowedIfLow(frequencies[i], json, in));
      default -> {}
    }
    return RopeOptions.defaults().withFrequencies(frequencies);
  }

  /** Llama 3 slows the pairs that make few turns in its first context, and blends in between. */
  private static double slowedIfLow(double frequency, Settings json, String in) {
    double turns = json.count(in + "original_max_position_embeddings") * frequency / (2 * Math.PI);
    double few = json.positive(in + "low_freq_factor");
    double many = json.positive(in + "high_freq_factor");
    double kept = turns >= many ? 1 : Math.max(0, (turns - few) / (many - few));
    return frequency * (kept + (1 - kept) / json.positive(in + "factor"));
  }
}

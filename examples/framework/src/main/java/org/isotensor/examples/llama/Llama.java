package org.isotensor.examples.llama;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.isotensor.AttentionOptions;
import org.isotensor.Backend;
import org.isotensor.RopeOptions;
import org.isotensor.Scope;
import org.isotensor.Shape;
import org.isotensor.Tensor;

/** A Llama-style model. Its weights belong to the scope that it was loaded in. */
public final class Llama {
  private static final String EMBEDDING = "model.embed_tokens";
  private static final String HEAD = "lm_head";

  private final Backend k;
  private final ModelFiles files;
  private final Precision precision;
  private final Config config;
  private final Parts parts;

  private Llama(Backend k, ModelFiles files, Precision precision) throws IOException {
    this.k = k;
    this.files = files;
    this.precision = precision;
    this.config = files.config();
    this.parts = new Parts(files.weights(), shapes(config), precision, k);
  }

  /** Loads a folder that {@code save_pretrained} wrote, with the weights as they are stored. */
  public static Llama load(Path folder, Backend k) throws IOException {
    return load(folder, k, Precision.STORED);
  }

  /** As {@link #load(Path, Backend)}. Activations and caches are never narrower than float32. */
  public static Llama load(Path folder, Backend k, Precision precision) throws IOException {
    return new Llama(k, new ModelFiles(folder), precision);
  }

  /**
   * Saves a model that is held as stored to a new or empty folder. It gets the shards and {@code
   * config.json} of the folder that it was loaded from, which must still exist.
   */
  public void save(Path folder) throws IOException {
    checkSavable(precision);
    files.saveTo(folder, parts.tensors(), k);
  }

  static void checkSavable(Precision precision) {
    if (precision != Precision.STORED) {
      throw new IllegalStateException(
          "cannot save " + precision + " weights; load them as " + Precision.STORED);
    }
  }

  public Config config() {
    return config;
  }

  /** Returns an empty cache with room for so many tokens of one text. */
  public Cache newCache(int capacity) {
    return new Cache(k, parts.activations(EMBEDDING), config, capacity);
  }

  /** Appends tokens to the text in a cache, and returns the logits of the token after them. */
  public Tensor next(Cache cache, int... tokens) {
    if (tokens.length == 0 || tokens.length > cache.room()) {
      throw new IllegalArgumentException(
          "there are %d tokens, expected 1 or more and at most the %d that the cache has room for"
              .formatted(tokens.length, cache.room()));
    }
    for (int token : tokens) {
      if (token < 0 || token >= config.vocabulary()) {
        throw new IllegalArgumentException(
            "a token is %d, expected 0 to %d".formatted(token, config.vocabulary() - 1));
      }
    }
    try (Scope scope = k.scope()) {
      Tensor x = parts.rows(EMBEDDING, k.tensor(tokens, Shape.of(tokens.length)));
      for (int layer = 0; layer < config.layers(); layer++) {
        try (Tensor input = x;
            Scope intermediates = k.scope()) {
          x = intermediates.keep(feedForward(attend(input, layer, cache), layer));
        }
      }
      Tensor last = norm(x.slice(0, -1, tokens.length), "model.norm");
      Tensor logits = parts.linear(last, config.isTied() ? EMBEDDING : HEAD).reshape(-1);
      cache.advance(tokens.length);
      return scope.keep(logits);
    }
  }

  private Tensor attend(Tensor x, int layer, Cache cache) {
    String in = prefix(layer);
    RopeOptions rope = config.rope().withOffset(cache.length());
    Tensor normal = norm(x, in + "input_layernorm");
    Tensor queries = heads(normal, in + "self_attn.q_proj").rope(rope);
    Tensor keys = cache.withKeys(layer, heads(normal, in + "self_attn.k_proj").rope(rope));
    Tensor values = cache.withValues(layer, heads(normal, in + "self_attn.v_proj"));
    Tensor mixed =
        queries
            .attention(keys, values, AttentionOptions.defaults().withCausal(cache.length()))
            .transpose(1, 0, 2)
            .reshape(x.shape().dim(0), -1);
    return x.add(parts.linear(mixed, in + "self_attn.o_proj"));
  }

  private Tensor feedForward(Tensor x, int layer) {
    String in = prefix(layer);
    Tensor normal = norm(x, in + "post_attention_layernorm");
    Tensor gate = parts.linear(normal, in + "mlp.gate_proj").silu();
    Tensor hidden = gate.mul(parts.linear(normal, in + "mlp.up_proj"));
    return x.add(parts.linear(hidden, in + "mlp.down_proj"));
  }

  /** Projects {@code [length, width]} to {@code [heads, length, headSize]}. */
  private Tensor heads(Tensor x, String projection) {
    return parts
        .linear(x, projection)
        .reshape(x.shape().dim(0), -1, config.headSize())
        .transpose(1, 0, 2);
  }

  private Tensor norm(Tensor x, String scale) {
    return parts.rmsNorm(x, scale, config.epsilon());
  }

  private static String prefix(int layer) {
    return "model.layers." + layer + ".";
  }

  static Map<String, Shape> shapes(Config config) {
    long width = config.width();
    long queries = (long) config.heads() * config.headSize();
    long keys = (long) config.keyHeads() * config.headSize();
    Map<String, Shape> shapes = new LinkedHashMap<>();
    shapes.put(EMBEDDING, Shape.of(config.vocabulary(), width));
    for (int layer = 0; layer < config.layers(); layer++) {
      String in = prefix(layer);
      shapes.put(in + "input_layernorm", Shape.of(width));
      shapes.put(in + "self_attn.q_proj", Shape.of(queries, width));
      shapes.put(in + "self_attn.k_proj", Shape.of(keys, width));
      shapes.put(in + "self_attn.v_proj", Shape.of(keys, width));
      shapes.put(in + "self_attn.o_proj", Shape.of(width, queries));
      shapes.put(in + "post_attention_layernorm", Shape.of(width));
      shapes.put(in + "mlp.gate_proj", Shape.of(config.hiddenWidth(), width));
      shapes.put(in + "mlp.up_proj", Shape.of(config.hiddenWidth(), width));
      shapes.put(in + "mlp.down_proj", Shape.of(width, config.hiddenWidth()));
    }
    shapes.put("model.norm", Shape.of(width));
    if (!config.isTied()) {
      shapes.put(HEAD, Shape.of(config.vocabulary(), width));
    }
    return shapes;
  }
}

package org.isotensor.benchmarks.models;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;

/**
 * The weights of a Llama-style model of 100 million parameters, and its full cache.
 *
 * @param embedding also turns the last state into logits
 * @param <T> the type of tensors
 */
record Llama<T>(T embedding, T norm, List<Block<T>> blocks) {
  static final int WIDTH = 768;
  static final int HEADS = 12;
  static final int KEY_HEADS = 4;
  static final int HEAD_SIZE = WIDTH / HEADS;
  static final int HIDDEN = 2048;
  static final double ROPE_BASE = 10_000;

  /** The cache has room for twice as many positions. Each step decodes the last of these. */
  static final int CONTEXT = 1024;

  static final long TOKEN = 7;

  /**
   * One block.
   *
   * @param projection gives the queries, then the keys, then the values
   * @param widening gives the gate, then what it lets through
   * @param keys the cache, {@code [key heads, positions, head size]}
   */
  record Block<T>(
      T firstNorm,
      T projection,
      T mixing,
      T secondNorm,
      T widening,
      T narrowing,
      T keys,
      T values) {
    <U> Block<U> map(Function<T, U> each) {
      return new Block<>(
          each.apply(firstNorm),
          each.apply(projection),
          each.apply(mixing),
          each.apply(secondNorm),
          each.apply(widening),
          each.apply(narrowing),
          each.apply(keys),
          each.apply(values));
    }
  }

  <U> Llama<U> map(Function<T, U> each) {
    return new Llama<>(
        each.apply(embedding), each.apply(norm), blocks.stream().map(b -> b.map(each)).toList());
  }

  static <T> Llama<T> create(Function<Initial, T> upload) {
    SplittableRandom random = new SplittableRandom(1);
    List<Block<T>> blocks = new ArrayList<>();
    for (int i = 0; i < 12; i++) {
      blocks.add(
          new Block<>(
              upload.apply(Initial.uniform(random, 1, WIDTH)),
              upload.apply(Initial.weights(random, (HEADS + 2L * KEY_HEADS) * HEAD_SIZE, WIDTH)),
              upload.apply(Initial.weights(random, WIDTH, WIDTH)),
              upload.apply(Initial.uniform(random, 1, WIDTH)),
              upload.apply(Initial.weights(random, 2L * HIDDEN, WIDTH)),
              upload.apply(Initial.weights(random, WIDTH, HIDDEN)),
              upload.apply(Initial.uniform(random, 1, KEY_HEADS, 2L * CONTEXT, HEAD_SIZE)),
              upload.apply(Initial.uniform(random, 1, KEY_HEADS, 2L * CONTEXT, HEAD_SIZE))));
    }
    return new Llama<>(
        upload.apply(Initial.weights(random, 32_000, WIDTH)),
        upload.apply(Initial.uniform(random, 1, WIDTH)),
        blocks);
  }
}

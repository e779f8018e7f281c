package org.isotensor.examples.llama;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.isotensor.Backend;
import org.isotensor.BackendOptions;
import org.isotensor.Backends;
import org.isotensor.Scope;
import org.isotensor.Tensor;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * In reproducible mode, logits depend on the text alone: not on the engine, the cache or whether
 * the weights were widened.
 */
class LlamaBitsTest {
  /** It has fewer key heads than heads, and scaled frequencies. */
  private static final Path MODEL =
      Path.of("src/test/resources/org/isotensor/examples/llama/sharded");

  /** Two heads share their keys, so 32 tokens fill a block of queries, and 256 a chain of terms. */
  private static final int[] LENGTHS = {1, 2, 16, 17, 32, 33, 64, 65, 255, 256, 257, 260};

  private static final int[] TEXT = new Random(1).ints(260, 0, 40).toArray();

  @ParameterizedTest
  @ValueSource(strings = {"java", "nd4j", "tensorflow", "djl"})
  void decodingWithACacheGivesTheBitsOfTheFullPass(String engine) throws IOException {
    BackendOptions reproducible = BackendOptions.defaults().withReproducible(true);
    try (Backend java = Backends.open("java");
        Backend k = Backends.open(engine, reproducible);
        Scope onJava = java.scope();
        Scope onEngine = k.scope()) {
      Llama reference = Llama.load(MODEL, java, Precision.WIDENED);
      Llama model = Llama.load(MODEL, k);
      List<int[]> tokenByToken = logitBits(model, IntStream.rangeClosed(1, TEXT.length).toArray());
      List<int[]> inChunks = logitBits(model, LENGTHS);

      for (int i = 0; i < LENGTHS.length; i++) {
        int length = LENGTHS[i];
        int[] expected = logitBits(reference, length).get(0);

        assertThat(logitBits(model, length).get(0)).as("%d at once", length).isEqualTo(expected);
        assertThat(inChunks.get(i)).as("%d in chunks", length).isEqualTo(expected);
        assertThat(tokenByToken.get(length - 1)).as("%d one by one", length).isEqualTo(expected);
      }
    }
  }

  /** Feeds the text to a new cache, up to each of these lengths in turn. */
  private static List<int[]> logitBits(Llama model, int... lengths) {
    try (Cache cache = model.newCache(TEXT.length)) {
      return IntStream.of(lengths)
          .mapToObj(end -> bits(model.next(cache, Arrays.copyOfRange(TEXT, cache.length(), end))))
          .toList();
    }
  }

  private static int[] bits(Tensor logits) {
    float[] values = logits.toFloatArray();
    assertThat(values).doesNotContain(Float.NaN);
    return IntStream.range(0, values.length).map(i -> Float.floatToIntBits(values[i])).toArray();
  }
}

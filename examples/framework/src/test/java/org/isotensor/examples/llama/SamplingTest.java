package org.isotensor.examples.llama;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.isotensor.Backend;
import org.isotensor.BackendOptions;
import org.isotensor.Backends;
import org.isotensor.DType;
import org.isotensor.Scope;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.random.Seed;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SamplingTest {
  private static final Path MODEL =
      Path.of("src/test/resources/org/isotensor/examples/llama/sharded");

  @Test
  void givesTheSameTextsOnEveryEngineInReproducibleMode() throws IOException {
    List<List<Integer>> expected = texts("java");

    assertThat(expected).doesNotHaveDuplicates();
    assertThat(expected.stream().mapToInt(List::size).sum()).isGreaterThan(50);
    for (String engine : List.of("nd4j", "tensorflow", "djl")) {
      assertThat(texts(engine)).as(engine).isEqualTo(expected);
    }
  }

  private static List<List<Integer>> texts(String engine) throws IOException {
    List<List<Integer>> texts = new ArrayList<>();
    try (Backend k = Backends.open(engine, BackendOptions.defaults().withReproducible(true));
        Scope unused = k.scope()) {
      Llama model = Llama.load(MODEL, k);
      for (Sampling sampling :
          List.of(
              new Sampling(1.5, 12, 0.9, Seed.of(1)),
              new Sampling(1.5, 12, 0.9, Seed.of(2)),
              new Sampling(0.8, Integer.MAX_VALUE, 1, Seed.of(1)))) {
        List<Integer> text = new ArrayList<>();
        RunLlama.generate(model, new int[] {1, 15, 27}, 30, sampling, text::add);
        texts.add(text);
      }
    }
    return texts;
  }

  /** The probabilities are 0.1, 0.4, 0.2 and 0.3. */
  @ParameterizedTest
  @CsvSource({
    "1,     9, 1,     1 4 2 3",
    "0.5,   9, 1,     1 16 4 9",
    "1,     3, 1,     0 4 2 3",
    "1,     9, 0.75,  0 4 2 3",
    "1,     3, 0.75,  0 4 0 3",
    "0.5,   9, 0.75,  0 16 0 9",
    "1,     9, 1e-50, 0 1 0 0",
    "1e-37, 9, 1,     0 1 0 0",
    "0,     9, 1,     0 1 0 0"
  })
  void drawsByTemperatureThenTopKThenTopP(double temperature, int topK, double topP, String odds) {
    int draws = 1000;
    int[] counts = new int[4];
    try (Backend k = Backends.open("java")) {
      double[] logs = DoubleStream.of(0.1, 0.4, 0.2, 0.3).map(StrictMath::log).toArray();
      Tensor logits = k.tensor(logs, Shape.of(4)).cast(DType.FLOAT32);
      Sampling sampling = new Sampling(temperature, topK, topP, Seed.of(7));
      for (int position = 0; position < draws; position++) {
        counts[sampling.choose(logits, position)]++;
      }
    }
    double[] weights = Stream.of(odds.split(" ", -1)).mapToDouble(Double::parseDouble).toArray();
    for (int token = 0; token < counts.length; token++) {
      double p = weights[token] / DoubleStream.of(weights).sum();
      assertThat((double) counts[token])
          .isCloseTo(draws * p, within(4 * Math.sqrt(draws * p * (1 - p))));
    }
  }
}

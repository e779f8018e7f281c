package org.isotensor.examples.transformer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.examples.Examples;
import org.isotensor.random.Seed;
import org.isotensor.spi.Engine;
import org.isotensor.weights.Checkpoints;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LanguageModelTest {
  private static final Seed SEED = Seed.of(42);
  private static final Transformer SMALLEST = new Transformer(8, 8, 2, 1);
  private static final String TEXT =
      IntStream.range(0, 200)
          .mapToObj(i -> i + " × " + i + " = " + i * i + "\n")
          .collect(Collectors.joining());
  static final Corpus CORPUS = new Corpus(TEXT);

  @TempDir Path folder;

  @Test
  void trainingMovesFromEngineToEngineAndFollowsTheSameCurve() {
    List<Float> expected;
    try (Backend k = Backends.open("java");
        LanguageModel model = LanguageModel.start(k, Transformer.TINY, CORPUS, SEED)) {
      expected = train(model, 32);
    }
    assertThat(expected.get(31)).isLessThan(0.7f * expected.get(0));
    Path checkpoint = folder.resolve("model.safetensors");
    List<Float> relayed = new ArrayList<>();
    for (String engine : List.of("tensorflow", "djl", "nd4j", "java")) {
      try (Backend k = Backends.open(engine);
          LanguageModel model =
              relayed.isEmpty()
                  ? LanguageModel.start(k, Transformer.TINY, CORPUS, SEED)
                  : LanguageModel.resume(k, Transformer.TINY, CORPUS, checkpoint)) {
        relayed.addAll(train(model, 8));
        model.save(checkpoint);
      }
    }
    for (int step = 0; step < expected.size(); step++) {
      // Tight enough that another dropout mask, or lost optimizer state, would show.
      assertThat(relayed.get(step) / expected.get(step))
          .as("step %d", step)
          .isCloseTo(1, within(1e-4f));
    }
  }

  /** The first release saved this model after 20 steps, and then had the loss below. */
  @Test
  void goesOnFromACheckpointOfTheFirstRelease() throws URISyntaxException {
    Path checkpoint = Path.of(getClass().getResource("first-release.safetensors").toURI());
    try (Backend k = Backends.open("java");
        LanguageModel model = LanguageModel.resume(k, SMALLEST, CORPUS, checkpoint)) {
      assertThat(model.trainer().step()).isCloseTo(2.5271137f, within(1e-5f));
    }
  }

  @Tag("slow")
  @ParameterizedTest
  @ValueSource(strings = {"java", "nd4j", "tensorflow", "djl"})
  void memoryIsTheSameAfterTenStepsAndAfterAThousand(String engine) {
    try (Backend k = Backends.open(engine)) {
      try (LanguageModel model = LanguageModel.start(k, SMALLEST, CORPUS, SEED)) {
        train(model, 10);
        List<Long> early = memory(k);
        train(model, 990);
        assertThat(memory(k)).isEqualTo(early).doesNotContain(0L);
      }
      assertThat(memory(k)).containsOnly(0L);
    }
  }

  @Test
  void theCommandResumesItsCheckpointAndRefusesAnotherText() throws IOException {
    String text = Files.writeString(folder.resolve("text"), TEXT).toString();
    String other = Files.writeString(folder.resolve("other"), "ab".repeat(500)).toString();
    Path checkpoint = folder.resolve("model.safetensors");
    assertThat(Examples.run("transformer", text, "--steps=2", "--checkpoint=" + checkpoint))
        .isZero();
    assertThat(Examples.run("transformer", text, "--steps=1", "--checkpoint=" + checkpoint))
        .isZero();
    assertThat(Examples.run("transformer", other, "--steps=1", "--checkpoint=" + checkpoint))
        .isEqualTo(2);
    assertThat(Checkpoints.strings(checkpoint)).containsEntry("step", "3");
  }

  @Test
  void aTextThatIsTooShortIsRefused() {
    try (Backend k = Backends.open("java")) {
      assertThatThrownBy(() -> LanguageModel.start(k, Transformer.TINY, new Corpus("abc"), SEED))
          .hasMessage("the text has 3 characters, expected at least 513");
    }
  }

  private static List<Float> train(LanguageModel model, int steps) {
    List<Float> losses = Stream.generate(model.trainer()::step).limit(steps).toList();
    model.trainer().awaitIdle();
    return losses;
  }

  private static List<Long> memory(Backend k) {
    Engine<?> engine = k.unwrap(Engine.class);
    return List.of(k.liveBytes(), k.liveTensors(), engine.liveAllocations().orElseThrow());
  }
}

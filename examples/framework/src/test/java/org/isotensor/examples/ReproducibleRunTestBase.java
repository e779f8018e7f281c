package org.isotensor.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.isotensor.Backend;
import org.isotensor.BackendOptions;
import org.isotensor.Backends;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * In reproducible mode, a whole training run ends in one digest. The runs are short, unless the
 * system property {@code fullRuns} is {@code true}.
 */
public abstract class ReproducibleRunTestBase {
  private static final List<String> NATIVE_ENGINES = List.of("tensorflow", "djl", "nd4j");
  private static final List<String> ENGINES =
      Stream.concat(NATIVE_ENGINES.stream(), Stream.of(SixMethodProvider.NAME, "java")).toList();
  private static final BackendOptions MODE_OFF = BackendOptions.defaults().withReproducible(false);
  private static final BackendOptions MODE_ON = MODE_OFF.withReproducible(true);

  /** The arithmetic is frozen, so only a change to the model may change the digest. */
  public record KnownRun(int steps, String digest) {}

  private final KnownRun shortRun;
  private final KnownRun run;

  @TempDir Path folder;

  protected ReproducibleRunTestBase(KnownRun shortRun, KnownRun fullRun) {
    this.shortRun = shortRun;
    this.run = Boolean.getBoolean("fullRuns") ? fullRun : shortRun;
  }

  /**
   * Goes on from the checkpoint if it exists, and else starts afresh. Trains for some more steps,
   * saves the checkpoint, and returns the store's digest.
   */
  protected abstract String train(Backend k, Path checkpoint, int steps);

  static Stream<Arguments> enginesAndThreads() {
    return ENGINES.stream()
        .flatMap(name -> Stream.of(Arguments.of(name, 1), Arguments.of(name, 2)));
  }

  @ParameterizedTest(name = "{0}, threads: {1}")
  @MethodSource("enginesAndThreads")
  void endsInTheKnownDigest(String engine, int threads) {
    assertThat(trainOn(engine, MODE_ON.withThreads(threads), "run", run.steps()))
        .isEqualTo(run.digest());
  }

  @Test
  void endsThereTooIfEachEngineResumesFromTheOneBefore() {
    String digest = "";
    for (String engine : ENGINES) {
      digest = trainOn(engine, MODE_ON, "relay", run.steps() / ENGINES.size());
    }
    assertThat(digest).isEqualTo(run.digest());
  }

  @Test
  void endsElsewhereWithTheModeOff() {
    assertThat(NATIVE_ENGINES)
        .map(engine -> trainOn(engine, MODE_OFF, engine, shortRun.steps()))
        .anyMatch(digest -> !digest.equals(shortRun.digest()));
  }

  private String trainOn(String engine, BackendOptions options, String checkpoint, int steps) {
    try (Backend k =
        engine.equals(SixMethodProvider.NAME)
            ? Backends.open(new SixMethodProvider(), options)
            : Backends.open(engine, options)) {
      return train(k, folder.resolve(checkpoint + ".safetensors"), steps);
    }
  }
}

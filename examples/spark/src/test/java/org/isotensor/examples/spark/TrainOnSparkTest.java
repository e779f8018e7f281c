package org.isotensor.examples.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.isotensor.weights.Checkpoints;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

/** What the command refuses, all of it before it starts Spark. */
class TrainOnSparkTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --steps -1                 | --steps is -1, expected 0 or more
          --replicas 33              | --replicas is 33, expected 1 to 32
          --threads 0                | --threads is 0, expected 1 to 8
          --executors 9              | --executors is 9, expected 1 to 8
          --threads 1 --executors 1  | not both
          --backend jav              | No engine is named "jav"
          no-such-text               | no-such-text is not a file
          --checkpoint no-such/run   | no-such
          """)
  void namesABadArgument(String arguments, String message) {
    assertThatThrownBy(() -> run(arguments)).hasMessageContaining(message);
  }

  @Test
  void resumesOnlyItsOwnRun() throws IOException {
    Path checkpoint = folder.resolve("run.safetensors");
    Path other = Files.writeString(folder.resolve("text"), "to and fro ".repeat(200));
    String file = "--checkpoint=" + checkpoint;
    run("--threads 1 --steps 1", file);

    assertThatThrownBy(() -> run("--seed 7", file)).hasMessageContainingAll("seed 42", "seed 7");
    assertThatThrownBy(() -> run("--replicas 4", file))
        .hasMessageContainingAll("8 replicas", "4 replicas");
    assertThatThrownBy(() -> run("--steps 2", file, other.toString()))
        .hasMessageContaining("expected one of");
    assertThatThrownBy(() -> run("--steps 0", file)).hasMessageContaining("already at step 1");
    assertThat(Checkpoints.strings(checkpoint)).containsEntry("step", "1");
  }

  private static void run(String words, String... more) throws IOException {
    String[] arguments =
        Stream.concat(Stream.of(words.split(" ")), Stream.of(more)).toArray(String[]::new);
    CommandLine.populateCommand(new TrainOnSpark(), arguments).call();
  }
}

package org.isotensor.backend.tensorflow;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.Placement;
import org.junit.jupiter.api.Test;

class PlacementsTest {
  @Test
  void everythingRunsInTheEngineAsTheManualSays() throws IOException {
    assertThat(Files.readAllLines(Path.of("../docs/engines/tensorflow.md")))
        .anyMatch(line -> line.startsWith("None: every kernel runs in TensorFlow"));
    try (Backend k = Backends.open("tensorflow")) {
      assertThat(k.placements())
          .containsKeys("add", "sum", "matmul", "conv2d")
          .allSatisfy(
              (op, byDType) -> assertThat(byDType.values()).as(op).containsOnly(Placement.ENGINE));
    }
  }
}

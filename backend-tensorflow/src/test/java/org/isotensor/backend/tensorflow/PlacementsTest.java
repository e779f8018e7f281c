package org.isotensor.backend.tensorflow;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.DType;
import org.isotensor.Placement;
import org.junit.jupiter.api.Test;

class PlacementsTest {
  @Test
  void allButOneKernelRunInTheEngineAsTheManualSays() throws IOException {
    assertThat(Files.readAllLines(Path.of("../docs/engines/tensorflow.md")))
        .anyMatch(line -> line.startsWith("Only float64 `log2` runs on the host"));
    try (Backend k = Backends.open("tensorflow")) {
      Map<String, Map<DType, Placement>> placements = new HashMap<>(k.placements());
      assertThat(placements.remove("log2"))
          .isEqualTo(Map.of(DType.FLOAT32, Placement.ENGINE, DType.FLOAT64, Placement.HOST));
      assertThat(placements)
          .containsKeys("add", "sum", "matmul", "conv2d")
          .allSatisfy(
              (op, byDType) -> assertThat(byDType.values()).as(op).containsOnly(Placement.ENGINE));
    }
  }
}

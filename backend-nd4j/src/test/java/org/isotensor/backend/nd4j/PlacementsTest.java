package org.isotensor.backend.nd4j;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.Placement;
import org.junit.jupiter.api.Test;

class PlacementsTest {
  private static final Pattern ROW =
      Pattern.compile(
          "^\\| `(\\w+)` \\| ((?:(?:float\\d+|int\\d+|bool)(?:, )?)+) \\| (\\w+) \\| \\S",
          Pattern.MULTILINE);

  @Test
  void theManualListsExactlyWhatRunsOutsideTheEngine() throws IOException {
    List<String> documented = new ArrayList<>();
    for (var row :
        ROW.matcher(Files.readString(Path.of("../docs/engines/nd4j.md"))).results().toList()) {
      for (String dtype : row.group(2).split(", ", -1)) {
        documented.add(row.group(1) + " " + dtype + " " + row.group(3).toUpperCase(Locale.ROOT));
      }
    }
    List<String> reported = new ArrayList<>();
    try (Backend k = Backends.open("nd4j")) {
      k.placements()
          .forEach(
              (op, byDtype) ->
                  byDtype.forEach(
                      (dtype, placement) -> {
                        if (placement != Placement.ENGINE) {
                          reported.add(op + " " + dtype + " " + placement);
                        }
                      }));
    }
    assertThat(reported).isNotEmpty().containsExactlyInAnyOrderElementsOf(documented);
  }
}

package org.isotensor.backend.djl;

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
      Pattern.compile("\\| `(\\w+)` \\| ([\\w, ]+) \\| (host|composed) \\| \\S");

  @Test
  void theManualListsExactlyWhatRunsOutsideTheEngine() throws IOException {
    List<String> documented =
        ROW.matcher(Files.readString(Path.of("../docs/engines/djl.md")))
            .results()
            .flatMap(
                row ->
                    Pattern.compile(", ")
                        .splitAsStream(row.group(2))
                        .map(dtype -> row.group(1) + " " + dtype + " " + row.group(3)))
            .toList();

    List<String> reported = new ArrayList<>();
    try (Backend k = Backends.open("djl")) {
      for (var op : k.placements().entrySet()) {
        op.getValue()
            .forEach(
                (dtype, place) -> {
                  if (place != Placement.ENGINE) {
                    reported.add(
                        op.getKey() + " " + dtype + " " + place.name().toLowerCase(Locale.ROOT));
                  }
                });
      }
    }

    assertThat(reported).containsExactlyInAnyOrderElementsOf(documented);
  }
}

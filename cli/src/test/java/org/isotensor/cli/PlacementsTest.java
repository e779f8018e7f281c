package org.isotensor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.isotensor.Backend;
import org.isotensor.Backends;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlacementsTest {
  /** Operations, dtypes, a placement, and the start of a reason. */
  private static final Pattern ROW =
      Pattern.compile(
          "(?m)^\\| `([\\w` ]+)` \\| ((?:(?:float|int)\\d+(?:, )?)+) \\| (host|composed) \\| \\S");

  /** The pages describe these in words, since they take the same routes on every engine. */
  private static final Pattern NARROW = Pattern.compile(" (b?float16|u?int8) ");

  @ParameterizedTest
  @ValueSource(strings = {"nd4j", "tensorflow", "djl"})
  void theManualListsExactlyWhatRunsOutsideTheEngine(String engine) throws IOException {
    List<String> documented = new ArrayList<>();
    String page = Files.readString(Path.of("../docs/engines/" + engine + ".md"));
    for (MatchResult row : ROW.matcher(page).results().toList()) {
      for (String op : row.group(1).split("` `", -1)) {
        for (String dtype : row.group(2).split(", ", -1)) {
          documented.add(op + " " + dtype + " " + row.group(3).toUpperCase(Locale.ROOT));
        }
      }
    }
    List<String> reported = new ArrayList<>();
    try (Backend k = Backends.open(engine)) {
      k.placements()
          .forEach(
              (op, byDType) ->
                  byDType.forEach((dtype, place) -> reported.add(op + " " + dtype + " " + place)));
    }

    assertThat(reported)
        .contains("matmul float32 ENGINE")
        .contains("add bfloat16 HOST", "gather uint8 HOST", "softmax float16 ENGINE")
        .filteredOn(entry -> !entry.endsWith(" ENGINE") && !NARROW.matcher(entry).find())
        .containsExactlyInAnyOrderElementsOf(documented);
  }
}

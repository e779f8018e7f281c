package org.isotensor.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.isotensor.Discovery;
import org.isotensor.Shape;
import org.isotensor.random.Seed;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Runs the same operations on several engines, and fails on any difference beyond the spec's. */
@Command(name = "compare", description = "Runs the same operations on every engine, side by side.")
final class CompareCommand extends EngineCommand {
  @Option(
      names = "--seed",
      paramLabel = "SEED",
      description = "An integer, or a seed's text form (default: ${DEFAULT-VALUE}).")
  private String seed = "42";

  @Option(
      names = "--shape",
      paramLabel = "DIMS",
      description = "The shape for the six creation operations (default: ${DEFAULT-VALUE}).")
  private String shape = "1250,800";

  @Option(
      names = "--backends",
      paramLabel = "NAME",
      split = ",",
      description = "The engines to compare (default: all).")
  private List<String> backends = new ArrayList<>();

  @Option(names = "--verbose", description = "Prints a row for each compute operation too.")
  private boolean verbose;

  @Option(names = "--json", description = "Prints JSON instead of tables.")
  private boolean json;

  @Override
  int run(Discovery found, PrintWriter out) throws IOException {
    Comparison comparison;
    try (Progress progress = progress()) {
      comparison = Comparison.run(select(found, backends), parseShape(), parseSeed(), progress);
    }
    if (json) {
      ComparisonJson.print(comparison, out);
    } else if (verbose) {
      new ComparisonTables(comparison, out).printInFull();
    } else {
      new ComparisonTables(comparison, out).printBriefly();
    }
    return comparison.differences().isEmpty() ? Main.OK : Main.FAULT;
  }

  private Seed parseSeed() {
    try {
      return seed.matches("[-+]?\\d+") ? Seed.of(Long.parseLong(seed)) : Seed.parse(seed);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "--seed is \"%s\", expected a 64-bit integer or a text form such as %s"
              .formatted(seed, Seed.of(42, 7)),
          e);
    }
  }

  private Shape parseShape() {
    String dims = shape.strip().replaceAll("^\\[(.*)]$", "$1").strip();
    if (!dims.matches("(-?\\d{1,18}(\\s*[,x]\\s*-?\\d{1,18})*)?")) {
      throw new IllegalArgumentException(
          "--shape is \"" + shape + "\", expected dimensions such as 2,3 or 2x3");
    }
    Shape parsed =
        dims.isEmpty()
            ? Shape.of()
            : Shape.of(Arrays.stream(dims.split("[,x\\s]+")).mapToLong(Long::parseLong).toArray());
    if (parsed.size() > Integer.MAX_VALUE) {
      throw new IllegalArgumentException(
          "--shape has %s elements, expected at most %s"
              .formatted(parsed.size(), Integer.MAX_VALUE));
    }
    return parsed;
  }
}

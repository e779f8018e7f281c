package org.isotensor.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.isotensor.Discovery;
import org.isotensor.spi.BackendProvider;
import org.isotensor.tck.CheckResult;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Runs the kit on several engines, and reports in a table, JUnit XML and HTML. */
@Command(name = "tck", description = "Checks engines against the rules of the specification.")
final class TckCommand extends EngineCommand {
  private static final int TITLE_LENGTH = 70;

  @Option(
      names = "--backends",
      paramLabel = "NAME",
      split = ",",
      description = "The engines to check (default: all).")
  private List<String> backends = new ArrayList<>();

  @Option(
      names = "--rules",
      paramLabel = "RULES",
      description = "Rules and sections to check, such as 2.3,5 (default: all).")
  private String rules = "";

  @Option(
      names = "--known-failures",
      paramLabel = "FILE",
      description = "Checks that the one engine is known to fail, one on each line.")
  private @Nullable Path knownFailures;

  @Option(
      names = "--report",
      paramLabel = "DIR",
      description = "Where report.html and junit.xml go (default: ${DEFAULT-VALUE}).")
  private Path directory = Path.of("tck-report");

  @Override
  int run(Discovery found, PrintWriter out) throws IOException {
    List<BackendProvider> engines = select(found, backends);
    if (knownFailures != null && engines.size() > 1) {
      throw new IllegalArgumentException(
          "--known-failures is about one engine; name it with --backends");
    }
    List<String> selected = KitRun.rules(rules);
    // An unusable directory should show before the checks take their time.
    Files.createDirectories(directory);
    List<KitRun> runs;
    try (Progress progress = progress()) {
      runs =
          engines.stream()
              .map(engine -> KitRun.of(engine, selected, knownFailures, progress))
              .toList();
    }
    print(selected, runs, out);
    Path html = Files.writeString(directory.resolve("report.html"), HtmlReport.of(selected, runs));
    Path xml = Files.writeString(directory.resolve("junit.xml"), JUnitReport.of(runs));
    out.println(Text.printable("Wrote " + html + " and " + xml));
    return runs.stream().allMatch(KitRun::passed) ? Main.OK : Main.FAULT;
  }

  private static void print(List<String> rules, List<KitRun> runs, PrintWriter out) {
    Table table = new Table().row(Stream.of("rule", "checks"), runs.stream().map(KitRun::engine));
    for (String rule : rules) {
      table.row(
          Stream.of(rule, title(runs.get(0).checksOf(rule))),
          runs.stream().map(run -> run.outcomeOf(rule).label()));
    }
    table.print(out);
    out.println();
    for (KitRun run : runs) {
      run.with(Outcome.KNOWN_FAILURE).forEach(failure -> print(run, failure, out));
      run.with(Outcome.FAILED).forEach(failure -> print(run, failure, out));
      if (!run.histogramFailure().isEmpty()) {
        out.println(Text.printable(run.engine() + ", histograms: " + run.histogramFailure()));
      }
    }
    runs.forEach(run -> out.println(Text.printable(run.engine() + ": " + run.totals())));
  }

  private static void print(KitRun run, CheckResult failure, PrintWriter out) {
    out.println(Text.printable(run.engine() + ", " + failure.rule() + " " + failure.title() + ":"));
    failure.message().lines().forEach(line -> out.println("  " + Text.printable(line)));
  }

  private static String title(List<CheckResult> checks) {
    String more = checks.size() == 1 ? "" : " (+" + (checks.size() - 1) + ")";
    String first = checks.get(0).title();
    int room = TITLE_LENGTH - more.length();
    return (first.length() <= room ? first : first.substring(0, room - 3) + "...") + more;
  }
}

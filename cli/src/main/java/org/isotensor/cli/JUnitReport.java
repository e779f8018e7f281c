package org.isotensor.cli;

import static java.util.stream.Collectors.joining;
import static org.isotensor.cli.Text.markup;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import org.isotensor.tck.CheckResult;

/** The XML that build servers read: a test suite for each engine, a test case for each check. */
final class JUnitReport {
  private JUnitReport() {}

  static String of(List<KitRun> runs) {
    return """
        <?xml version="1.0" encoding="UTF-8"?>
        <testsuites name="Isotensor TCK">
        %s</testsuites>
        """
        .formatted(runs.stream().map(JUnitReport::suite).collect(joining()));
  }

  private static String suite(KitRun run) {
    return """
          <testsuite name="%s" tests="%s" failures="%s" errors="0" skipped="%s" time="%s">
        %s  </testsuite>
        """
        .formatted(
            markup(run.engine()),
            run.results().size(),
            run.with(Outcome.FAILED).size(),
            run.with(Outcome.NOT_APPLICABLE).size() + run.with(Outcome.KNOWN_FAILURE).size(),
            seconds(
                run.results().stream()
                    .map(CheckResult::duration)
                    .reduce(Duration.ZERO, Duration::plus)),
            run.results().stream().map(result -> testCase(run, result)).collect(joining()));
  }

  private static String testCase(KitRun run, CheckResult result) {
    String message = markup(result.message());
    String outcome =
        switch (Outcome.of(result)) {
          case PASSED -> "";
          case FAILED -> "<failure message=\"%s\">%s</failure>".formatted(message, message);
          case KNOWN_FAILURE, NOT_APPLICABLE -> "<skipped message=\"%s\"/>".formatted(message);
        };
    return "    <testcase classname=\"%s\" name=\"%s\" time=\"%s\">%s</testcase>\n"
        .formatted(
            markup(run.engine()),
            markup(result.rule() + " " + result.title()),
            seconds(result.duration()),
            outcome);
  }

  private static BigDecimal seconds(Duration duration) {
    return BigDecimal.valueOf(duration.toMillis(), 3);
  }
}

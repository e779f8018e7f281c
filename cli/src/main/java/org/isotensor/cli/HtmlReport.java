package org.isotensor.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.isotensor.cli.Text.markup;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import org.isotensor.tck.CheckResult;

/** One page that needs no other file and runs no script: failures, the pass matrix, histograms. */
final class HtmlReport {
  private HtmlReport() {}

  static String of(List<String> rules, List<KitRun> runs) throws IOException {
    try (InputStream page =
        Objects.requireNonNull(HtmlReport.class.getResourceAsStream("report.html"))) {
      String body =
          "<div class=\"engines\">"
              + each(runs, HtmlReport::card)
              + "</div>\n"
              + failures("Failures", Outcome.FAILED, runs)
              + failures("Known failures", Outcome.KNOWN_FAILURE, runs)
              + matrix(rules, runs)
              + histograms(runs);
      return new String(page.readAllBytes(), UTF_8).replace("<!-- results -->", body);
    }
  }

  private static String card(KitRun run) {
    Outcome acceptable =
        run.with(Outcome.KNOWN_FAILURE).isEmpty() ? Outcome.PASSED : Outcome.KNOWN_FAILURE;
    Outcome outcome = run.passed() ? acceptable : Outcome.FAILED;
    return "<div class=\"%s\"><b>%s</b> <small>%s</small><br>%s</div>\n"
        .formatted(style(outcome), markup(run.engine()), markup(run.version()), run.totals());
  }

  private static String failures(String heading, Outcome outcome, List<KitRun> runs) {
    String items = each(runs, run -> each(run.with(outcome), result -> failure(run, result)));
    return items.isEmpty() ? "" : "<h2>" + heading + "</h2>\n" + items;
  }

  private static String failure(KitRun run, CheckResult result) {
    return "<h3>%s: %s %s</h3>\n<pre>%s</pre>\n"
        .formatted(
            markup(run.engine()),
            markup(result.rule()),
            markup(result.title()),
            markup(result.message()));
  }

  private static String matrix(List<String> rules, List<KitRun> runs) {
    return """
        <h2>Rules</h2>
        <p>"pass 7/8" means that 7 of a rule's 8 checks passed and one does not apply; "FAIL 2/8" that
        two failed; "known" that only known failures did. Point at a cell for the reasons.</p>
        <table>
        <thead><tr><th>rule</th><th>checks</th>%s</tr></thead>
        %s</table>
        """
        .formatted(
            each(runs, run -> "<th>" + markup(run.engine()) + "</th>"),
            each(rules, rule -> row(rule, runs)));
  }

  private static String row(String rule, List<KitRun> runs) {
    List<String> titles =
        runs.get(0).checksOf(rule).stream().map(it -> markup(it.title())).toList();
    String checks =
        titles.size() == 1
            ? titles.get(0)
            : "<details><summary>%s <small>and %s more</small></summary>%s</details>"
                .formatted(
                    titles.get(0),
                    titles.size() - 1,
                    String.join("<br>", titles.subList(1, titles.size())));
    return "<tr><th>%s</th><td>%s</td>%s</tr>\n"
        .formatted(markup(rule), checks, each(runs, run -> cell(rule, run)));
  }

  private static String cell(String rule, KitRun run) {
    Outcome outcome = run.outcomeOf(rule);
    List<CheckResult> checks = run.checksOf(rule);
    long count = checks.stream().filter(check -> Outcome.of(check) == outcome).count();
    String reasons =
        checks.stream()
            .map(CheckResult::message)
            .filter(it -> !it.isEmpty())
            .distinct()
            .collect(joining("\n"));
    return "<td class=\"%s\" title=\"%s\">%s%s</td>"
        .formatted(
            style(outcome),
            markup(reasons),
            outcome.label(),
            count == checks.size() ? "" : " " + count + "/" + checks.size());
  }

  private static String histograms(List<KitRun> runs) {
    return "<h2>Random values</h2>\n<p>Bars count values read back from the engine. The line is the theoretical density.</p>\n"
        + each(runs, HtmlReport::figures);
  }

  private static String figures(KitRun run) {
    String figures =
        run.histogramFailure().isEmpty()
            ? each(run.histograms(), HistogramFigure::of)
            : "<pre>" + markup(run.histogramFailure()) + "</pre>";
    return "<h3>%s</h3>\n<div class=\"figures\">\n%s</div>\n"
        .formatted(markup(run.engine()), figures);
  }

  private static String style(Outcome outcome) {
    return outcome.name().toLowerCase(Locale.ROOT);
  }

  private static <T> String each(List<T> items, Function<T, String> render) {
    return items.stream().map(render).collect(joining());
  }
}

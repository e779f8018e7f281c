package org.isotensor.cli;

import java.util.ArrayList;
import java.util.List;
import org.isotensor.BackendOptions;
import org.isotensor.spi.BackendProvider;
import org.isotensor.tck.CheckResult;
import org.isotensor.tck.CheckResult.Status;
import org.isotensor.tck.Histogram;
import org.isotensor.tck.Kit;
import org.isotensor.tck.internal.Catalogue;
import org.isotensor.tck.internal.Check;

/**
 * What the kit found on one engine.
 *
 * @param histogramFailure why there are no histograms; empty if there are
 */
record KitRun(
    String engine,
    String version,
    List<CheckResult> results,
    List<Histogram> histograms,
    String histogramFailure) {

  /** Expands rules and sections such as {@code 2.3,5} to single rules; blank text means all. */
  static List<String> rules(String selection) {
    return Catalogue.select(selection).stream().map(Check::rule).distinct().toList();
  }

  static KitRun of(BackendProvider provider, List<String> rules, Progress progress) {
    String engine = provider.name();
    progress.show("starting " + engine);
    Kit kit = Kit.of(provider, BackendOptions.defaults());
    List<CheckResult> results = new ArrayList<>();
    for (String rule : rules) {
      progress.show(
          "%s: rule %s (%s of %s)".formatted(engine, rule, rules.indexOf(rule) + 1, rules.size()));
      results.addAll(kit.run(rule));
    }
    progress.show(engine + ": histograms");
    try {
      return new KitRun(engine, provider.engineVersion(), results, kit.histograms(), "");
    } catch (RuntimeException | AssertionError e) {
      // An engine too broken to draw from is the one whose report matters most.
      return new KitRun(engine, provider.engineVersion(), results, List.of(), Main.describe(e));
    }
  }

  static String label(Status status) {
    return switch (status) {
      case PASSED -> "pass";
      case FAILED -> "FAIL";
      case NOT_APPLICABLE -> "n/a";
    };
  }

  List<CheckResult> checksOf(String rule) {
    return results.stream().filter(result -> result.rule().equals(rule)).toList();
  }

  List<CheckResult> with(Status status) {
    return results.stream().filter(result -> result.status() == status).toList();
  }

  /** One failed check fails a rule, and otherwise one passed check passes it. */
  Status statusOf(String rule) {
    List<Status> statuses = checksOf(rule).stream().map(CheckResult::status).toList();
    if (statuses.contains(Status.FAILED)) {
      return Status.FAILED;
    }
    return statuses.contains(Status.PASSED) ? Status.PASSED : Status.NOT_APPLICABLE;
  }

  boolean passed() {
    return with(Status.FAILED).isEmpty() && histogramFailure.isEmpty();
  }

  String totals() {
    return "%s passed, %s failed, %s not applicable"
        .formatted(
            with(Status.PASSED).size(),
            with(Status.FAILED).size(),
            with(Status.NOT_APPLICABLE).size());
  }
}

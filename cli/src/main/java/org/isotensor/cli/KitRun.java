package org.isotensor.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.isotensor.BackendOptions;
import org.isotensor.spi.BackendProvider;
import org.isotensor.tck.CheckResult;
import org.isotensor.tck.Histogram;
import org.isotensor.tck.Kit;
import org.isotensor.tck.internal.Catalogue;
import org.isotensor.tck.internal.Check;
import org.jspecify.annotations.Nullable;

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

  static KitRun of(
      BackendProvider provider,
      List<String> rules,
      @Nullable Path knownFailures,
      Progress progress) {
    String engine = provider.name();
    progress.show("starting " + engine);
    Kit kit = Kit.of(provider, BackendOptions.defaults());
    if (knownFailures != null) {
      kit = kit.withKnownFailures(knownFailures);
    }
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

  List<CheckResult> checksOf(String rule) {
    return results.stream().filter(result -> result.rule().equals(rule)).toList();
  }

  List<CheckResult> with(Outcome outcome) {
    return results.stream().filter(result -> Outcome.of(result) == outcome).toList();
  }

  Outcome outcomeOf(String rule) {
    return checksOf(rule).stream().map(Outcome::of).min(Comparator.naturalOrder()).orElseThrow();
  }

  boolean passed() {
    return with(Outcome.FAILED).isEmpty() && histogramFailure.isEmpty();
  }

  String totals() {
    int known = with(Outcome.KNOWN_FAILURE).size();
    return "%s passed, %s failed, %s not applicable%s"
        .formatted(
            with(Outcome.PASSED).size(),
            with(Outcome.FAILED).size(),
            with(Outcome.NOT_APPLICABLE).size(),
            known == 0 ? "" : ", " + known + " known to fail");
  }
}

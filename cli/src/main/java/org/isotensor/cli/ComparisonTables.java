package org.isotensor.cli;

import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.isotensor.cli.Comparison.Computed;
import org.isotensor.cli.Comparison.Created;
import org.isotensor.cli.Comparison.Trained;

/** Prints a comparison for people, with the verdict last. */
final class ComparisonTables {
  private static final int DIGITS = 8;
  private static final int DIGEST_LENGTH = 16;
  private static final String DIFFERS = " DIFFERS";

  private final Comparison comparison;
  private final List<String> engines;
  private final PrintWriter out;

  ComparisonTables(Comparison comparison, PrintWriter out) {
    this.comparison = comparison;
    this.engines = comparison.engineNames();
    this.out = out;
  }

  /** For four engines that agree, this takes at most 40 lines of 100 columns. */
  void printBriefly() {
    printCreationInRows();
    out.println();
    printComputeInOneLine();
    printViolations();
    out.println();
    printTrainingAndVerdict();
  }

  void printInFull() {
    printComputeTable();
    printViolations();
    out.println();
    printCreationInColumns();
    out.println();
    printTrainingAndVerdict();
  }

  private void printCreationInRows() {
    Table table =
        new Table().row("operation", "engine", "mean", "deviation", "min", "max", "digest");
    for (Created row : comparison.created()) {
      for (int i = 0; i < engines.size(); i++) {
        Summary it = row.results().get(i);
        Stream<String> statistics =
            Stream.of(it.mean(), it.deviation(), it.min(), it.max())
                .map(value -> Text.number(value, DIGITS));
        table.row(
            Stream.of(i == 0 ? label(row) : "", engines.get(i)),
            Stream.concat(statistics, Stream.of(shortened(it.sha256()))));
      }
    }
    printCreation(table);
  }

  private void printCreationInColumns() {
    Table table = new Table();
    for (Created row : comparison.created()) {
      table.row().row(Stream.of(label(row)), engines.stream());
      add(table, "count", row.results(), it -> Long.toString(it.shape().size()));
      add(table, "mean", row.results(), it -> Text.number(it.mean(), DIGITS));
      add(table, "deviation", row.results(), it -> Text.number(it.deviation(), DIGITS));
      add(table, "min", row.results(), it -> Text.number(it.min(), DIGITS));
      add(table, "max", row.results(), it -> Text.number(it.max(), DIGITS));
      add(table, "digest", row.results(), it -> shortened(it.sha256()));
    }
    printCreation(table);
  }

  private void printCreation(Table table) {
    out.println("Creation: shape " + comparison.shape() + ", seed " + comparison.seed());
    table.print(out);
  }

  private void printComputeInOneLine() {
    List<Computed> measured =
        comparison.computed().stream()
            .filter(row -> row.results().stream().anyMatch(Optional::isPresent))
            .toList();
    out.println(
        "Compute: %s of %s operations are within the spec's bounds on each engine; --verbose lists them."
            .formatted(measured.stream().filter(Computed::agrees).count(), measured.size()));
  }

  private void printComputeTable() {
    out.println("Compute: the largest difference from the right answer, rounded to its dtype");
    out.println();
    Table table = new Table().row(Stream.of("operation"), engines.stream());
    for (Computed row : comparison.computed()) {
      table.row(
          Stream.of(row.op().name()),
          row.results().stream().map(it -> it.map(ComparisonTables::cell).orElse("n/a")));
    }
    table.print(out);
  }

  private void printViolations() {
    for (Computed row : comparison.computed()) {
      for (int i = 0; i < engines.size(); i++) {
        String where = row.op().name() + " on " + engines.get(i) + ": ";
        row.results()
            .get(i)
            .flatMap(Deviation::violation)
            .ifPresent(why -> out.println(Text.printable(where + why)));
      }
    }
  }

  private void printTrainingAndVerdict() {
    out.println(
        "Training: the digest of a small network after " + Training.STEPS + " steps of Adam");
    List<Trained> runs = comparison.trained();
    Table table = new Table().row(Stream.of("reproducible mode"), engines.stream());
    add(table, "off", runs, it -> shortened(it.off().sha256()));
    add(table, "on", runs, it -> shortened(it.on().sha256()) + (it.on().isKnown() ? "" : DIFFERS));
    table.print(out);
    out.println("With the mode on, Isotensor's own kernels do the inexact arithmetic, and the");
    out.println(
        "engines hold the tensors. The digest is then %s on every machine."
            .formatted(shortened(Training.KNOWN_DIGEST)));
    out.println();
    out.println(verdict());
  }

  private String verdict() {
    if (!comparison.differences().isEmpty()) {
      return "The engines DIFFER on " + String.join(", ", comparison.differences()) + ".";
    }
    return engines.size() == 1
        ? "One engine has no other to compare creation with; compute and training are right."
        : engines.size()
            + " engines agree: creation and reproducible training bit for bit, compute within bounds.";
  }

  private static <T> void add(
      Table table, String label, List<T> results, Function<T, String> cell) {
    table.row(Stream.of("  " + label), results.stream().map(cell));
  }

  private static String label(Created row) {
    return row.op() + (row.agrees() ? "" : DIFFERS);
  }

  private static String cell(Deviation deviation) {
    return Text.number(deviation.largest(), 2) + (deviation.withinBound() ? "" : " OVER");
  }

  private static String shortened(String digest) {
    return digest.substring(0, DIGEST_LENGTH);
  }
}

package org.isotensor.cli;

import java.io.PrintWriter;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.isotensor.cli.Comparison.Computed;
import org.isotensor.cli.Comparison.Created;
import org.isotensor.spi.BackendProvider;

/** Prints a comparison for people: one column for each engine, and the verdict last. */
final class ComparisonTables {
  private static final int DIGITS = 8;
  private static final int DIGEST_LENGTH = 16;

  private ComparisonTables() {}

  static void print(Comparison comparison, PrintWriter out) {
    List<String> engines = comparison.engines().stream().map(BackendProvider::name).toList();
    out.println("Compute: the largest difference from the right float32 answer");
    out.println();
    Table computed = new Table().row(Stream.of("operation"), engines.stream());
    for (Computed row : comparison.computed()) {
      computed.row(
          Stream.of(row.op().name()),
          row.results().stream().map(it -> it.map(ComparisonTables::cell).orElse("n/a")));
    }
    computed.print(out);
    for (Computed row : comparison.computed()) {
      for (int i = 0; i < engines.size(); i++) {
        String where = row.op().name() + " on " + engines.get(i) + ": ";
        row.results()
            .get(i)
            .flatMap(Deviation::violation)
            .ifPresent(why -> out.println(Text.printable(where + why)));
      }
    }

    out.println();
    out.println("Creation: shape " + comparison.shape() + ", seed " + comparison.seed());
    Table created = new Table();
    for (Created row : comparison.created()) {
      created.row().row(Stream.of(row.op() + (row.agrees() ? "" : " DIFFERS")), engines.stream());
      add(created, row, "count", it -> Long.toString(it.shape().size()));
      add(created, row, "mean", it -> Text.number(it.mean(), DIGITS));
      add(created, row, "deviation", it -> Text.number(it.deviation(), DIGITS));
      add(created, row, "min", it -> Text.number(it.min(), DIGITS));
      add(created, row, "max", it -> Text.number(it.max(), DIGITS));
      add(created, row, "digest", it -> it.sha256().substring(0, DIGEST_LENGTH));
    }
    created.print(out);
    out.println();
    out.println(verdict(comparison));
  }

  private static String cell(Deviation deviation) {
    return Text.number(deviation.largest(), 2) + (deviation.withinBound() ? "" : " OVER");
  }

  private static void add(Table table, Created row, String label, Function<Summary, String> cell) {
    table.row(Stream.of("  " + label), row.results().stream().map(cell));
  }

  private static String verdict(Comparison comparison) {
    if (!comparison.differences().isEmpty()) {
      return "The engines DIFFER on " + String.join(", ", comparison.differences()) + ".";
    }
    String compute = "compute is within the spec's bounds.";
    int engines = comparison.engines().size();
    return engines == 1
        ? "One engine has no other to compare digests with; " + compute
        : engines + " engines agree: the digests are identical, and " + compute;
  }
}

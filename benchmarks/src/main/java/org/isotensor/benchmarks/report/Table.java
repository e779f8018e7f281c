package org.isotensor.benchmarks.report;

import java.util.List;
import java.util.Locale;
import java.util.function.DoublePredicate;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Rows of Markdown with a figure for each engine. Misses are bold. */
final class Table {
  static final List<String> ENGINES = List.of("java", "nd4j", "tensorflow", "djl");

  private final StringBuilder text = new StringBuilder();

  Table() {
    line(List.of("work", "ratio", "target"), ENGINES);
    text.append("|---|---|---|").append("--:|".repeat(ENGINES.size())).append('\n');
  }

  /** Gives a figure to one engine alone. */
  static ToDoubleFunction<String> only(String engine, double figure) {
    return e -> e.equals(engine) ? figure : Double.NaN;
  }

  /** NaN, for what was not run, leaves the cell empty. */
  static String cell(double figure, boolean isMet) {
    return Double.isNaN(figure)
        ? ""
        : String.format(Locale.ROOT, isMet ? "%.2f" : "**%.2f**", figure);
  }

  void atLeast(String work, String ratio, double target, ToDoubleFunction<String> figure) {
    judged(work, ratio, "≥ " + target, value -> value >= target, figure);
  }

  void atMost(String work, String ratio, double target, ToDoubleFunction<String> figure) {
    judged(work, ratio, "≤ " + target, value -> value <= target, figure);
  }

  void unjudged(String work, String ratio, String target, ToDoubleFunction<String> figure) {
    judged(work, ratio, target, value -> true, figure);
  }

  /** Leaves out a row that has no figure. */
  void row(String work, String ratio, String target, UnaryOperator<String> cellOfEngine) {
    List<String> cells = ENGINES.stream().map(cellOfEngine).toList();
    if (!cells.stream().allMatch(String::isEmpty)) {
      line(List.of(work, ratio, target), cells);
    }
  }

  boolean hasRows() {
    return text.toString().lines().count() > 2;
  }

  @Override
  public String toString() {
    return text.toString();
  }

  private void judged(
      String work,
      String ratio,
      String target,
      DoublePredicate isMet,
      ToDoubleFunction<String> figure) {
    row(
        work,
        ratio,
        target,
        e -> cell(figure.applyAsDouble(e), isMet.test(figure.applyAsDouble(e))));
  }

  private void line(List<String> labels, List<String> cells) {
    text.append(
        Stream.concat(labels.stream(), cells.stream())
            .collect(Collectors.joining(" | ", "| ", " |\n")));
  }
}

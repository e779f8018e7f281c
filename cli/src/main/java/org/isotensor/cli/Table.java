package org.isotensor.cli;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Rows of text in aligned columns. */
final class Table {
  /** One longer cell pushes its own row out, instead of widening every row. */
  private static final int MAX_WIDTH = 72;

  private final List<List<String>> rows = new ArrayList<>();

  /** Adds a row. */
  Table row(String... cells) {
    return row(Stream.of(cells), Stream.empty());
  }

  /** Adds a row of leading cells and, usually, one more for each engine. */
  Table row(Stream<String> leading, Stream<String> rest) {
    rows.add(Stream.concat(leading, rest).map(Text::printable).toList());
    return this;
  }

  void print(PrintWriter out) {
    int[] widths = new int[rows.stream().mapToInt(List::size).max().orElse(0)];
    for (List<String> row : rows) {
      for (int i = 0; i < row.size(); i++) {
        widths[i] = Math.max(widths[i], Math.min(width(row.get(i)), MAX_WIDTH));
      }
    }
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder();
      for (int i = 0; i < row.size(); i++) {
        line.append(row.get(i)).append(" ".repeat(Math.max(0, widths[i] - width(row.get(i))) + 2));
      }
      out.println(line.toString().stripTrailing());
    }
  }

  private static int width(String cell) {
    return cell.codePointCount(0, cell.length());
  }
}

package org.isotensor.variables;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.isotensor.Variable;

/** A store's variables as an aligned table. */
final class Summary {
  private static final List<String> HEADER =
      List.of("path", "dtype", "shape", "trainable", "count", "bytes");
  private static final int FIRST_NUMBER = 4;

  /** Control and formatting characters, which could break a row or drive a terminal. */
  private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

  private Summary() {}

  static String of(Collection<Entry> entries) {
    List<List<String>> rows = new ArrayList<>(List.of(HEADER));
    long total = 0;
    long totalBytes = 0;
    for (Entry entry : entries) {
      Variable variable = entry.variable;
      long count = variable.shape().size();
      long bytes = count * variable.dtype().byteSize();
      rows.add(
          List.of(
              printable(String.join(" = ", entry.paths)),
              variable.dtype().toString(),
              variable.shape().toString(),
              variable.isTrainable() ? "yes" : "no",
              grouped(count),
              grouped(bytes)));
      total += count;
      totalBytes += bytes;
    }
    rows.add(List.of("total", "", "", "", grouped(total), grouped(totalBytes)));
    return aligned(rows);
  }

  private static String aligned(List<List<String>> rows) {
    int[] widths = new int[HEADER.size()];
    Arrays.setAll(
        widths, column -> rows.stream().mapToInt(row -> row.get(column).length()).max().orElse(0));
    StringBuilder table = new StringBuilder();
    for (List<String> row : rows) {
      StringJoiner line = new StringJoiner("  ", "", "\n");
      for (int column = 0; column < widths.length; column++) {
        String cell = row.get(column);
        String padding = " ".repeat(widths[column] - cell.length());
        line.add(column < FIRST_NUMBER ? cell + padding : padding + cell);
      }
      table.append(line);
    }
    return table.toString();
  }

  private static String grouped(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  private static String printable(String text) {
    return UNPRINTABLE
        .matcher(text)
        .replaceAll(match -> String.format("\\\\u%04x", match.group().codePointAt(0)));
  }
}

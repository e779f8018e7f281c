package org.isotensor.benchmarks.report;

import java.util.List;
import java.util.Locale;

/** Draws groups of horizontal bars, as SVG. Its texts are constants, and need no escaping. */
final class BarChart {
  private static final int LEFT = 290;
  private static final int WIDTH = 400;
  private static final int ROW = 16;

  /**
   * One bar, which is left out if its value is NaN.
   *
   * @param mark where a tick stands across the bar's row, or NaN for none
   */
  record Bar(String group, String label, boolean isBlue, double value, double mark) {}

  private BarChart() {}

  /** Writes each value beside its bar, in the given format. */
  static String of(String title, String format, List<Bar> all) {
    List<Bar> bars = all.stream().filter(bar -> !Double.isNaN(bar.value())).toList();
    double scale = WIDTH / bars.stream().mapToDouble(BarChart::reach).max().orElse(1);
    StringBuilder body = new StringBuilder();
    String group = "";
    int y = 24;
    for (Bar bar : bars) {
      y += ROW;
      if (!bar.group().equals(group)) {
        group = bar.group();
        y += ROW / 2;
        body.append(format("<text x='10' y='%d' font-weight='bold'>%s</text>\n", y, group));
      }
      body.append(row(bar, format(format, bar.value()), scale, y));
    }
    return format(
        """
        <svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 760 %d' font-family='sans-serif' font-size='12'>
        <rect width='100%%' height='100%%' fill='white'/>
        <text x='10' y='22' font-size='14'>%s</text>
        %s</svg>
        """,
        y + ROW, title, body);
  }

  private static String row(Bar bar, String figure, double scale, int y) {
    String label =
        format("<text x='%d' y='%d' text-anchor='end'>%s</text>", LEFT - 8, y, bar.label());
    String box =
        format(
            "<rect x='%d' y='%d' width='%.1f' height='12' fill='%s'/>",
            LEFT, y - 10, scale * bar.value(), bar.isBlue() ? "#0072b2" : "#bbb");
    String tick =
        Double.isNaN(bar.mark())
            ? ""
            : format(
                "<path d='M%.1f %d v16' stroke='#d55e00' stroke-width='2'/>",
                LEFT + scale * bar.mark(), y - 12);
    double end = LEFT + scale * reach(bar) + 6;
    return label + box + tick + format("<text x='%.1f' y='%d'>%s</text>\n", end, y, figure);
  }

  private static double reach(Bar bar) {
    return bar.mark() > bar.value() ? bar.mark() : bar.value();
  }

  @SuppressWarnings("AnnotateFormatMethod") // One format is a caller's.
  private static String format(String format, Object... values) {
    return String.format(Locale.ROOT, format, values);
  }
}

package org.isotensor.benchmarks.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The generator's times on each engine beside the engines' own, as an SVG bar chart. */
final class GeneratorChart {
  private static final int LEFT = 290;
  private static final int WIDTH = 400;
  private static final int ROW = 16;

  private record Bar(String distribution, String label, boolean ours, double milliseconds) {}

  private GeneratorChart() {}

  static String of(Scores scores) {
    List<Bar> bars = new ArrayList<>();
    for (String kind : TargetTable.DISTRIBUTIONS) {
      Table.ENGINES.forEach(
          e ->
              bars.add(
                  new Bar(
                      kind,
                      "Isotensor on " + e,
                      true,
                      scores.micros("Generator.isotensor", kind, e) / 1e3)));
      Table.ENGINES.forEach(
          e ->
              bars.add(
                  new Bar(
                      kind, e + "'s own", false, scores.micros("Generator.peer", kind, e) / 1e3)));
    }
    bars.removeIf(bar -> Double.isNaN(bar.milliseconds()));
    double longest = bars.stream().mapToDouble(Bar::milliseconds).max().orElse(1);
    StringBuilder body = new StringBuilder();
    String group = "";
    int y = 24;
    for (Bar bar : bars) {
      y += ROW;
      if (!bar.distribution().equals(group)) {
        group = bar.distribution();
        y += ROW / 2;
        body.append(
            String.format(
                Locale.ROOT, "<text x='10' y='%d' font-weight='bold'>%s</text>\n", y, group));
      }
      double length = WIDTH * bar.milliseconds() / longest;
      body.append(
          String.format(
              Locale.ROOT,
              "<text x='%d' y='%d' text-anchor='end'>%s</text><rect x='%d' y='%d' width='%.1f' height='12' fill='%s'/><text x='%.1f' y='%d'>%.1f</text>\n",
              LEFT - 8,
              y,
              bar.label(),
              LEFT,
              y - 10,
              length,
              bar.ours() ? "#0072b2" : "#bbb",
              LEFT + length + 6,
              y,
              bar.milliseconds()));
    }
    return String.format(
        Locale.ROOT,
        """
        <svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 760 %d' font-family='sans-serif' font-size='12'>
        <rect width='100%%' height='100%%' fill='white'/>
        <text x='10' y='22' font-size='14'>Milliseconds for 2^22 float32 values, allocation and release included</text>
        %s</svg>
        """,
        y + ROW,
        body);
  }
}

package org.isotensor.examples.classifier;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Draws loss curves as SVG. Each is thinner than the one under it, so that equal curves all show.
 */
final class LossChart {
  private static final List<String> COLORS = List.of("#e69f00", "#56b4e9", "#cc79a7", "#111111");
  private static final int LEFT = 60;
  private static final int TOP = 20;
  private static final int WIDTH = 680;
  private static final int HEIGHT = 280;
  private static final int TICKS = 5;

  private final StringBuilder svg = new StringBuilder();

  private LossChart() {}

  static String of(List<Classifier.Run> runs) {
    int steps = runs.get(0).losses().size();
    double top =
        Math.ceil(
                2
                    * runs.stream()
                        .flatMap(run -> run.losses().stream())
                        .mapToDouble(loss -> loss)
                        .filter(Double::isFinite)
                        .max()
                        .orElse(1))
            / 2;
    LossChart chart = new LossChart();
    chart.add(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 760 350' font-family='sans-serif' font-size='13'>");
    chart.add("<rect width='760' height='350' fill='white'/>");
    chart.axes(steps, top);
    for (int i = 0; i < runs.size(); i++) {
      chart.curve(runs.get(i), i, 0.7 + 2.0 * (runs.size() - 1 - i), top);
    }
    chart.add("</svg>");
    return chart.svg.toString();
  }

  private void axes(int steps, double top) {
    for (int tick = 0; tick <= TICKS; tick++) {
      int y = TOP + HEIGHT - HEIGHT * tick / TICKS;
      add("<path d='M%d %dh%d' stroke='#ddd'/>", LEFT, y, WIDTH);
      add("<text x='%d' y='%d' text-anchor='end'>%.1f</text>", LEFT - 8, y + 4, top * tick / TICKS);
      add(
          "<text x='%d' y='%d' text-anchor='middle'>%d</text>",
          LEFT + WIDTH * tick / TICKS, TOP + HEIGHT + 20, (long) steps * tick / TICKS);
    }
    add(
        "<text x='%d' y='%d' text-anchor='middle'>step</text>",
        LEFT + WIDTH / 2, TOP + HEIGHT + 40);
    add(
        "<text transform='translate(18 %d) rotate(-90)' text-anchor='middle'>cross-entropy</text>",
        TOP + HEIGHT / 2);
  }

  private void curve(Classifier.Run run, int index, double thickness, double top) {
    List<Float> losses = run.losses();
    String points =
        IntStream.range(0, losses.size())
            .mapToObj(
                i ->
                    String.format(
                        Locale.ROOT,
                        "%.1f,%.1f",
                        LEFT + WIDTH * (i + 1.0) / losses.size(),
                        TOP + HEIGHT * (1 - losses.get(i) / top)))
            .collect(Collectors.joining(" "));
    String stroke =
        String.format(
            Locale.ROOT,
            "stroke='%s' stroke-width='%.1f'",
            COLORS.get(index % COLORS.size()),
            thickness);
    int y = TOP + 16 + 20 * index;
    add("<polyline points='%s' fill='none' stroke-linejoin='round' %s/>", points, stroke);
    add("<path d='M490 %dh30' %s/>", y, stroke);
    add(
        "<text x='528' y='%d'>%s: %.1f%% held out</text>",
        y + 4, run.engine().replace("&", "&amp;").replace("<", "&lt;"), 100 * run.accuracy());
  }

  @SuppressWarnings("AnnotateFormatMethod") // Not worth a dependency on the annotation.
  private void add(String format, Object... values) {
    svg.append(String.format(Locale.ROOT, format, values)).append('\n');
  }
}

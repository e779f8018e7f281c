package org.isotensor.cli;

import java.util.List;
import java.util.Locale;
import org.isotensor.tck.Histogram;
import org.isotensor.tck.Histogram.Bin;

/** Draws a histogram as inline SVG, with the theoretical density over its bars. */
final class HistogramFigure {
  private static final double WIDTH = 240;
  private static final double HEIGHT = 110;
  private static final double HEADROOM = 1.1;

  private HistogramFigure() {}

  static String of(Histogram histogram) {
    List<Bin> bins = histogram.bins();
    double top =
        HEADROOM
            * bins.stream()
                .mapToDouble(bin -> Math.max(bin.density(), bin.theoreticalDensity()))
                .reduce(0, Math::max);
    double step = WIDTH / bins.size();
    // A few bins are separate outcomes, and a slope between them would mean nothing.
    double reach = bins.size() <= 20 ? step / 2 : 0;
    StringBuilder bars = new StringBuilder();
    StringBuilder curve = new StringBuilder();
    for (int i = 0; i < bins.size(); i++) {
      double middle = (i + 0.5) * step;
      double bar = HEIGHT * (1 - bins.get(i).density() / top);
      double theory = HEIGHT * (1 - bins.get(i).theoreticalDensity() / top);
      bars.append(String.format(Locale.ROOT, "M%.1f %.0fV%.1f", middle, HEIGHT, bar));
      curve.append(
          String.format(
              Locale.ROOT, "%.1f,%.1f %.1f,%.1f ", middle - reach, theory, middle + reach, theory));
    }
    String name = Text.markup(histogram.distribution());
    return String.format(
        Locale.ROOT,
        """
        <figure><figcaption>%s</figcaption>
        <svg viewBox="0 0 %.0f %.0f" role="img" aria-label="%s">
        <path d="%s" stroke-width="%.2f"/><polyline points="%s"/></svg>
        <div class="axis"><span>%s</span><span>%s</span></div></figure>
        """,
        name,
        WIDTH,
        HEIGHT,
        name,
        bars,
        0.85 * step,
        curve,
        Text.number(bins.get(0).from(), 4),
        Text.number(bins.get(bins.size() - 1).to(), 4));
  }
}

package org.isotensor.benchmarks.report;

import java.util.ArrayList;
import java.util.List;
import org.isotensor.benchmarks.report.BarChart.Bar;

/** The generator's times on each engine beside the engines' own. */
final class GeneratorChart {
  private GeneratorChart() {}

  static String of(Scores scores) {
    List<Bar> bars = new ArrayList<>();
    for (String kind : TargetTable.DISTRIBUTIONS) {
      for (String engine : Table.ENGINES) {
        double micros = scores.micros("Generator.isotensor", kind, engine);
        bars.add(new Bar(kind, "Isotensor on " + engine, true, micros / 1e3, Double.NaN));
      }
      for (String engine : Table.ENGINES) {
        double micros = scores.micros("Generator.peer", kind, engine);
        bars.add(new Bar(kind, engine + "'s own", false, micros / 1e3, Double.NaN));
      }
    }
    return BarChart.of(
        "Milliseconds for 2^22 float32 values, allocation and release included", "%.1f", bars);
  }
}

package org.isotensor.benchmarks.report;

import org.isotensor.benchmarks.models.Model;

/** The cost of reproducible mode on the whole models, as a table. */
final class ReproducibleReport {
  private ReproducibleReport() {}

  /** Nothing run gives no table. The {@code java} engine is always in this mode. */
  static String of(Scores scores) {
    Table table = new Table();
    for (ModelReport.Row row : ModelReport.FUSED) {
      String model = row.model().name();
      table.atMost(
          row.label() + ", reproducible, Vector API",
          "time ÷ DJL's own",
          row.model() == Model.RESNET_18 || row.model() == Model.MOBILENET_V2 ? 1.5 : 1.1,
          engine ->
              engine.equals("java")
                  ? scores.ratio("WholeModelVector.step", model)
                  : scores.ratio("ReproducibleVector.step", model, engine));
    }
    for (ModelReport.Row row : ModelReport.FUSED) {
      table.atMost(
          row.label() + ", reproducible, no flag",
          "time ÷ the `java` engine's",
          1.2,
          engine -> scores.ratio("Reproducible.step", row.model().name(), engine));
    }
    return table.hasRows() ? table + "\n" : "";
  }
}

package org.isotensor.benchmarks.report;

import static org.isotensor.benchmarks.models.Model.DECODING;
import static org.isotensor.benchmarks.models.Model.LSTM;
import static org.isotensor.benchmarks.models.Model.MOBILENET_V2;
import static org.isotensor.benchmarks.models.Model.PLAIN_CONVNET;
import static org.isotensor.benchmarks.models.Model.PLAIN_LSTM;
import static org.isotensor.benchmarks.models.Model.PLAIN_TRANSFORMER;
import static org.isotensor.benchmarks.models.Model.RESNET_18;
import static org.isotensor.benchmarks.models.Model.TRANSFORMER;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.isotensor.benchmarks.models.Model;
import org.isotensor.benchmarks.report.BarChart.Bar;

/** The whole models' times and memory over those of DJL's own, as tables and as a chart. */
record ModelReport(Scores scores) {
  private static final double NO_TARGET = Double.POSITIVE_INFINITY;
  private static final double MEMORY_TARGET = 1.2;

  /** An engine in a JVM, with its targets for each kind of model. */
  private enum Side {
    DJL("djl", 1, 1.1, 1.5),
    TENSORFLOW("tensorflow", 1, 1.5, 1.5),
    VECTOR("java, Vector API", 1, 1.5, 1.5),
    JAVA("java", 1.5, 2.5, NO_TARGET),
    ND4J("nd4j", 1.5, 2.5, 2.5);

    private final String label;
    private final double sequences;
    private final double convnets;
    private final double plain;

    Side(String label, double sequences, double convnets, double plain) {
      this.label = label;
      this.sequences = sequences;
      this.convnets = convnets;
      this.plain = plain;
    }

    double target(Model model) {
      return switch (model) {
        case TRANSFORMER, LSTM, DECODING -> sequences;
        case RESNET_18, MOBILENET_V2 -> convnets;
        case PLAIN_TRANSFORMER, PLAIN_CONVNET, PLAIN_LSTM -> plain;
      };
    }
  }

  record Row(Model model, String label) {}

  static final List<Row> FUSED =
      List.of(
          new Row(TRANSFORMER, "transformer"),
          new Row(LSTM, "LSTM"),
          new Row(DECODING, "decoding a token"),
          new Row(RESNET_18, "ResNet-18"),
          new Row(MOBILENET_V2, "MobileNetV2"));

  private static final List<Row> PLAIN =
      List.of(
          new Row(PLAIN_TRANSFORMER, "plain transformer"),
          new Row(PLAIN_CONVNET, "plain convnet"),
          new Row(PLAIN_LSTM, "plain LSTM"));

  /** Returns the table of times, with each target in brackets, and then the table of memory. */
  String tables() {
    return table(
            "time ÷ DJL's own (target)",
            "DJL's ms",
            Stream.concat(FUSED.stream(), PLAIN.stream()).toList(),
            this::timeCell,
            (model, side) -> sum("baseline", model, side) / sum("medians", model, side) / 1e3)
        + table(
            "live bytes ÷ DJL's resident growth (≤ " + MEMORY_TARGET + ")",
            "DJL's MiB",
            FUSED.stream().filter(row -> row.model() != DECODING).toList(),
            this::memoryCell,
            (model, side) -> sum("resident", model, side) / sum("medians", model, side));
  }

  String chart() {
    List<Bar> bars = new ArrayList<>();
    for (Row row : FUSED) {
      for (Side side : Side.values()) {
        double ratio = timeRatio(row.model(), side);
        double target = side.target(row.model());
        bars.add(new Bar(row.label(), side.label, ratio <= target, ratio, target));
      }
    }
    return BarChart.of(
        "Time of a step ÷ that of the same model on DJL's PyTorch. A tick marks the target; grey bars miss it",
        "%.2f",
        bars);
  }

  private String timeCell(Model model, Side side) {
    double ratio = timeRatio(model, side);
    double target = side.target(model);
    String figure = Table.cell(ratio, ratio <= target);
    return figure.isEmpty() || target == NO_TARGET ? figure : figure + " (" + target + ")";
  }

  private String memoryCell(Model model, Side side) {
    double ratio = sum("live", model, side) / sum("resident", model, side);
    return Table.cell(ratio, ratio <= MEMORY_TARGET);
  }

  private double timeRatio(Model model, Side side) {
    return sum("work", model, side) / sum("baseline", model, side);
  }

  private double sum(String counter, Model model, Side side) {
    return side == Side.VECTOR
        ? scores.time("WholeModelVector.step:" + counter, model.name())
        : scores.time("WholeModel.step:" + counter, model.name(), side.label);
  }

  /** The last column has the mean of DJL's own figure over the JVMs. Nothing run gives no table. */
  private static String table(
      String heading,
      String lastHeading,
      List<Row> rows,
      BiFunction<Model, Side, String> cell,
      BiFunction<Model, Side, Double> ofDjl) {
    List<Side> sides = List.of(Side.values());
    StringBuilder lines = new StringBuilder();
    for (Row row : rows) {
      sides.stream()
          .mapToDouble(side -> ofDjl.apply(row.model(), side))
          .filter(Double::isFinite)
          .average()
          .ifPresent(
              mean ->
                  lines.append(
                      line(
                          row.label(),
                          sides.stream().map(side -> cell.apply(row.model(), side)),
                          Long.toString(Math.round(mean)))));
    }
    return lines.isEmpty()
        ? ""
        : line(heading, sides.stream().map(side -> side.label), lastHeading)
            + "|---|"
            + "--:|".repeat(sides.size() + 1)
            + "\n"
            + lines
            + "\n";
  }

  private static String line(String first, Stream<String> cells, String last) {
    return "| " + first + " | " + String.join(" | ", cells.toList()) + " | " + last + " |\n";
  }
}

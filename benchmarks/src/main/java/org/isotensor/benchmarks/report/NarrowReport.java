package org.isotensor.benchmarks.report;

import java.util.List;
import java.util.function.ToDoubleFunction;
import org.isotensor.DType;

/** The speed and the memory of decoding with narrow weights, as a table. */
final class NarrowReport {
  private static final String PLAIN = "NarrowDecoding.step";
  private static final String VECTOR = "NarrowDecodingVector.step";
  private static final String TIME = "time ÷ float32's";
  private static final double SLOWEST = 1.1;

  /**
   * What is asked of one dtype.
   *
   * @param speed over float32's, on {@code java} with the Vector API
   */
  private record Row(DType dtype, double speed, double bytes) {}

  private static final List<Row> ROWS =
      List.of(
          new Row(DType.BFLOAT16, 1.3, 0.5),
          new Row(DType.FLOAT16, Double.NaN, 0.5),
          new Row(DType.INT8, 1.8, 0.25));

  private NarrowReport() {}

  /** Nothing run gives no table. */
  static String of(Scores scores) {
    Table table = new Table();
    for (Row row : ROWS) {
      String dtype = row.dtype().name();
      String label = row.dtype() + " weights";
      if (!Double.isNaN(row.speed())) {
        table.atLeast(
            label + ", Vector API",
            "speed ÷ float32's",
            row.speed(),
            Table.only("java", 1 / scores.ratio(VECTOR, dtype, "java")));
      }
      table.atMost(label + ", Vector API", TIME, SLOWEST, e -> scores.ratio(VECTOR, dtype, e));
      table.atMost(label + ", no flag", TIME, SLOWEST, e -> scores.ratio(PLAIN, dtype, e));
      table.atMost(
          label + ", loaded",
          "live bytes ÷ float32's",
          row.bytes(),
          bytes(scores, "loaded", dtype));
      for (String phase : List.of("loading", "decoding")) {
        table.atMost(
            label + ", " + phase,
            "peak bytes ÷ float32's",
            row.bytes(),
            bytes(scores, phase, dtype));
      }
    }
    return table.hasRows() ? table + "\n" : "";
  }

  /** Judged as printed: scales, norms and activations are float32, and add a thousandth. */
  private static ToDoubleFunction<String> bytes(Scores scores, String counter, String dtype) {
    return engine -> Math.rint(100 * scores.micros(PLAIN, counter, dtype, engine)) / 100;
  }
}

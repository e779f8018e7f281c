package org.isotensor.benchmarks.report;

import java.util.List;
import java.util.Locale;
import java.util.function.DoublePredicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Each target with the ratio that each engine reached, as Markdown. Misses are bold. */
final class TargetTable {
  static final List<String> ENGINES = List.of("java", "nd4j", "tensorflow", "djl");
  static final List<String> DISTRIBUTIONS =
      List.of("uniform", "bernoulli", "normal", "truncatedNormal");

  private final Scores s;
  private final StringBuilder table = new StringBuilder();

  private TargetTable(Scores scores) {
    this.s = scores;
  }

  static String of(Scores scores) {
    TargetTable rows = new TargetTable(scores);
    rows.line(List.of("work", "ratio", "target"), ENGINES);
    rows.table.append("|---|---|---|").append("--:|".repeat(ENGINES.size())).append('\n');
    rows.generation();
    rows.operations();
    rows.growth();
    return rows.table.toString();
  }

  private void generation() {
    String ratio = "speed ÷ the fastest engine's own";
    for (String kind : DISTRIBUTIONS) {
      double peer = Scores.fastestPeer(own -> s.time("Generator.peer", kind, own));
      atLeast(
          "2^22 " + kind,
          ratio,
          kind.endsWith("ormal") ? 2 : 1,
          e -> peer / s.time("Generator.isotensor", kind, e));
    }
    double peer = Scores.fastestPeer(own -> s.time("GptInit.peer", own));
    atLeast("GPT-2 small's 124M normals", ratio, 2, e -> peer / s.time("GptInit.isotensor", e));
  }

  private void operations() {
    for (String op :
        List.of("constant", "upload", "readBack", "add", "sum", "softmax", "matmul", "conv2d")) {
      atMost(
          op,
          "time ÷ the engine called directly",
          1.1,
          e -> s.time("Op." + op + ":isotensor", e) / s.time("Op." + op + ":direct", e));
    }
    row(
        "conv2d",
        "time ÷ TensorFlow's own on NHWC data",
        "",
        ratio -> true,
        only("tensorflow", s.time("ChannelsLast.isotensor") / s.time("ChannelsLast.direct")));
    atMost(
        "16-element add on an idle engine",
        "time ÷ DJL's own add",
        0.1,
        only("djl", s.time("Overhead.isotensor") / s.time("Overhead.djl")));
    atLeast(
        "matmul",
        "speed ÷ EJML's multi-threaded",
        1,
        only("java", s.time("JavaMatmul.ejml") / s.time("JavaMatmul.isotensor")));
    for (String way : List.of("upload", "readBack")) {
      atMost(
          "column-major " + way + ", 4096²",
          "time ÷ row-major",
          3,
          e ->
              s.time("Layout." + way, e, "COLUMN_MAJOR") / s.time("Layout." + way, e, "ROW_MAJOR"));
    }
    atLeast(
        "save 3 GB",
        "speed ÷ a plain synced write",
        0.5,
        e -> s.time("Weights.plainWrite") / s.time("Weights.save", e));
    atLeast(
        "load 3 GB",
        "speed ÷ a plain read",
        0.5,
        e -> s.time("Weights.plainRead") / s.time("Weights.load", e));
  }

  private void growth() {
    row(
        "reshape",
        "time at 2^26 ÷ at 2^10",
        "about 1",
        ratio -> true,
        e -> s.time("Reshape.reshape", e, "26") / s.time("Reshape.reshape", e, "10"));
    for (String op : List.of("normal", "add")) {
      atMost(
          op,
          "time at 10 × 2^24 ÷ at 2^24",
          12,
          e -> s.time("Scaling." + op, e, "10") / s.time("Scaling." + op, e, "1"));
    }
    row(
        "create and list variables",
        "time of 100,000 ÷ 10,000",
        "about 10",
        ratio -> true,
        only(
            "java",
            s.time("Store.createAndList", "100000") / s.time("Store.createAndList", "10000")));
    row(
        "a transformer's training step",
        "milliseconds",
        "",
        time -> true,
        e -> s.time("Training.step", e));
  }

  private static ToDoubleFunction<String> only(String engine, double ratio) {
    return e -> e.equals(engine) ? ratio : Double.NaN;
  }

  private void atLeast(
      String work, String ratio, double target, ToDoubleFunction<String> measured) {
    row(work, ratio, "≥ " + target, value -> value >= target, measured);
  }

  private void atMost(String work, String ratio, double target, ToDoubleFunction<String> measured) {
    row(work, ratio, "≤ " + target, value -> value <= target, measured);
  }

  private void row(
      String work,
      String ratio,
      String target,
      DoublePredicate met,
      ToDoubleFunction<String> measured) {
    List<String> cells =
        ENGINES.stream()
            .mapToDouble(measured)
            .mapToObj(
                value ->
                    Double.isNaN(value)
                        ? ""
                        : String.format(Locale.ROOT, met.test(value) ? "%.2f" : "**%.2f**", value))
            .toList();
    if (!cells.stream().allMatch(String::isEmpty)) {
      line(List.of(work, ratio, target), cells);
    }
  }

  private void line(List<String> labels, List<String> cells) {
    table.append(
        Stream.concat(labels.stream(), cells.stream())
            .collect(Collectors.joining(" | ", "| ", " |\n")));
  }
}

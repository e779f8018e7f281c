package org.isotensor.benchmarks.report;

import java.util.List;
import java.util.stream.DoubleStream;
import org.isotensor.benchmarks.SamplerWork;

/** Each target with the ratio that each engine reached. */
final class TargetTable {
  static final List<String> DISTRIBUTIONS =
      List.of("uniform", "bernoulli", "normal", "truncatedNormal");

  /** Model code that is slower by no more than this meets its target on a native engine. */
  private static final double SLACK_MICROS = 20;

  private final Scores s;
  private final Table table = new Table();

  private TargetTable(Scores scores) {
    this.s = scores;
  }

  static String of(Scores scores) {
    TargetTable rows = new TargetTable(scores);
    rows.generation();
    rows.samplers();
    rows.modelCode();
    rows.hostKernels();
    rows.operations();
    rows.growth();
    return rows.table.toString();
  }

  private void generation() {
    String ratio = "speed ÷ the fastest engine's own";
    for (String kind : DISTRIBUTIONS) {
      double peer = Scores.fastestPeer(own -> s.micros("Generator.peer", kind, own));
      double target =
          switch (kind) {
            case "normal" -> 3;
            case "truncatedNormal" -> 2;
            default -> 1.5;
          };
      table.atLeast(
          "2^22 " + kind, ratio, target, e -> peer / s.micros("Generator.isotensor", kind, e));
    }
    double peer = Scores.fastestPeer(own -> s.time("GptInit.peer", own));
    table.atLeast(
        "GPT-2 small's 124M normals", ratio, 2, e -> peer / s.time("GptInit.isotensor", e));
  }

  private void samplers() {
    for (SamplerWork work : SamplerWork.values()) {
      double ours = s.micros("Sampler.run", "work", work.name());
      double commons = s.micros("Sampler.run", "baseline", work.name());
      double own = Scores.fastestPeer(e -> s.time("OwnSampler.run", e + ":" + work.name()));
      // Commons RNG has the time 0 for what it cannot draw.
      double fastest = DoubleStream.of(commons, own).filter(t -> t > 0).min().orElse(Double.NaN);
      table.atLeast(
          "2^20 " + work.description(),
          "speed ÷ the fastest of Commons RNG and the engines' own",
          1,
          Table.only("java", fastest / ours));
    }
  }

  private void modelCode() {
    modelCode("rowTimesTransposed", "one row × the transpose of 5632 × 2048");
    modelCode("splitGradient", "gradient of a split into 256 steps");
    modelCode("addToRows", "add to 256 rows of 100,000 × 64");
    modelCode("appendAndScore", "append to a cache of 2,048 keys, and score");
    modelCode("topK", "top 50 of 128,256");
  }

  private void modelCode(String piece, String work) {
    table.row(
        work,
        "time ÷ the engine called directly; java ÷ DJL",
        "≤ 1.3 or +20 µs; java ≤ 2.0",
        e -> {
          double ours = s.micros("Model.run", "work", e, piece);
          double direct = s.micros("Model.run", "baseline", e, piece);
          double ratio = ours / direct;
          if (e.equals("java")) {
            return Table.cell(ratio, ratio <= 2);
          }
          return ratio > 1.3 && ours - direct <= SLACK_MICROS
              ? Table.cell(ratio, true) + " (+" + Math.round(ours - direct) + " µs)"
              : Table.cell(ratio, ratio <= 1.3);
        });
  }

  private void hostKernels() {
    for (String mkn : List.of("1024x1024x1024", "1024x256x1024", "32x256x1024")) {
      String product = "matmul " + mkn.replace("x", " × ");
      hostKernel(product, 1.6, 1, "HostProduct", mkn, "neither");
      for (String side : List.of("left", "right")) {
        hostKernel(product + ", " + side + " transposed", 1.6, 1, "HostProduct", mkn, side);
      }
    }
    for (String function : List.of("exp", "tanh", "sigmoid", "softmax", "sum")) {
      hostKernel(function + " of 2^22", 2.5, 1.2, "HostFunction", function);
    }
  }

  /** Both figures share the {@code java} engine's cell. */
  private void hostKernel(
      String work, double noFlagTarget, double vectorTarget, String benchmark, String... values) {
    double noFlag = s.ratio(benchmark + ".noFlag", values);
    double vector = s.ratio(benchmark + ".vectorApi", values);
    String both =
        Double.isNaN(noFlag) && Double.isNaN(vector)
            ? ""
            : Table.cell(noFlag, noFlag <= noFlagTarget)
                + " / "
                + Table.cell(vector, vector <= vectorTarget);
    table.row(
        work,
        "time ÷ PyTorch's, no flag / Vector API",
        "≤ " + noFlagTarget + " / ≤ " + vectorTarget,
        e -> e.equals("java") ? both : "");
  }

  private void operations() {
    for (String op :
        List.of("constant", "upload", "readBack", "add", "sum", "softmax", "matmul", "conv2d")) {
      table.atMost(
          op,
          "time ÷ the engine called directly",
          1.1,
          e -> s.time("Op." + op + ":isotensor", e) / s.time("Op." + op + ":direct", e));
    }
    table.unjudged(
        "conv2d",
        "time ÷ TensorFlow's own on NHWC data",
        "",
        Table.only("tensorflow", s.ratio("ChannelsLast.conv2d")));
    table.atMost(
        "16-element add on an idle engine",
        "time ÷ DJL's own add",
        0.1,
        Table.only("djl", s.time("Overhead.isotensor") / s.time("Overhead.djl")));
    for (String way : List.of("upload", "readBack")) {
      table.atMost(
          "column-major " + way + ", 4096²",
          "time ÷ row-major",
          3,
          e -> s.ratio("Layout." + way, e));
    }
    table.atLeast(
        "save 3 GB",
        "speed ÷ a plain synced write",
        0.5,
        e -> s.time("Weights.plainWrite") / s.time("Weights.save", e));
    table.atLeast(
        "load 3 GB",
        "speed ÷ a plain read",
        0.5,
        e -> s.time("Weights.plainRead") / s.time("Weights.load", e));
  }

  private void growth() {
    table.unjudged(
        "reshape", "time at 2^26 ÷ at 2^10", "about 1", e -> s.ratio("Reshape.reshape", e));
    for (String op : List.of("normal", "add")) {
      table.atMost(op, "time at 10 × 2^24 ÷ at 2^24", 12, e -> s.ratio("Scaling." + op, e));
    }
    for (String parts : List.of("slices", "gathers")) {
      table.atMost(
          "gradient of " + parts,
          "time of 320 ÷ 32",
          12,
          e -> s.ratio("PartialGradient.run", e, parts));
    }
    table.unjudged(
        "create and list variables",
        "time of 100,000 ÷ 10,000",
        "about 10",
        Table.only(
            "java",
            s.time("Store.createAndList", "100000") / s.time("Store.createAndList", "10000")));
    table.atMost(
        "attention and its gradients",
        "peak bytes at 4,000 positions ÷ at 400",
        12,
        e -> s.ratio("AttentionMemory.peak", e));
  }
}

package org.isotensor.examples.onnx;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.examples.classifier.Digits;
import org.isotensor.weights.Weights;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs an imported MNIST classifier on a drawn digit, on each engine. */
@Command(
    name = "onnx",
    description = "Runs an ONNX MNIST classifier on every engine and compares the logits.")
public final class RunOnnx implements Callable<Integer> {
  /** Of the largest logit: far above float32 rounding in three layers, far below any real fault. */
  private static final double TOLERANCE = 1e-5;

  private static final int SIDE = 28;

  @Parameters(paramLabel = "MODEL", description = "The model, such as opt-mnist.onnx.")
  private Path model = Path.of("");

  @Option(
      names = "--backends",
      split = ",",
      paramLabel = "NAME",
      description = "The engines (default: all four).")
  private List<String> engines = List.of("java", "nd4j", "tensorflow", "djl");

  @Option(names = "--digit", description = "The digit to draw (default: ${DEFAULT-VALUE}).")
  private int digit = 3;

  @Override
  public Integer call() {
    if (digit < 0 || digit > 9) {
      throw new IllegalArgumentException("--digit is " + digit + ", expected 0 to 9");
    }
    List<double[]> all = new ArrayList<>();
    for (String engine : engines) {
      double[] logits = logits(model, engine, digit);
      all.add(logits);
      String text =
          Arrays.stream(logits)
              .mapToObj(logit -> String.format(Locale.ROOT, "%9.4f", logit))
              .collect(Collectors.joining());
      System.out.printf(Locale.ROOT, "%-10s reads %d %s%n", engine, best(logits), text);
    }
    double distance =
        all.stream().mapToDouble(logits -> distance(logits, all.get(0))).max().orElse(0);
    System.out.printf(Locale.ROOT, "Largest difference: %.1e of the largest logit%n", distance);
    return distance <= TOLERANCE ? 0 : 1;
  }

  static double[] logits(Path model, String engine, int digit) {
    try (Weights weights = Weights.open(model);
        Backend k = Backends.open(engine)) {
      Tensor image = k.tensor(Digits.draw(digit, SIDE, 4, 8, 9, 2), Shape.of(1, 1, SIDE, SIDE));
      return OnnxModel.run(weights, image).toDoubleArray();
    }
  }

  static int best(double[] logits) {
    return IntStream.range(0, logits.length)
        .reduce((a, b) -> logits[b] > logits[a] ? b : a)
        .orElseThrow();
  }

  private static double distance(double[] logits, double[] reference) {
    double largest = Arrays.stream(reference).map(Math::abs).max().orElseThrow();
    return IntStream.range(0, logits.length)
        .mapToDouble(i -> Math.abs(logits[i] - reference[i]) / largest)
        .max()
        .orElseThrow();
  }
}

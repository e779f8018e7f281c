package org.isotensor.examples.classifier;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.examples.framework.Dataset;
import org.isotensor.random.Seed;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Trains the same classifier on each engine, and draws the loss curves in one picture. */
@Command(
    name = "classifier",
    description = "Trains one classifier on every engine and draws the loss curves.")
public final class TrainClassifier implements Callable<Integer> {
  private static final int COMPARED_STEPS = 100;

  @Option(
      names = "--backends",
      split = ",",
      paramLabel = "NAME",
      description = "The engines (default: all four).")
  private List<String> engines = List.of("java", "nd4j", "tensorflow", "djl");

  @Option(
      names = "--mnist",
      paramLabel = "FOLDER",
      description = "Reads MNIST's IDX files, in place of generated digits.")
  private @Nullable Path mnist;

  @Option(names = "--steps", description = "The number of batches (default: ${DEFAULT-VALUE}).")
  private int steps = 500;

  @Option(
      names = "--seed",
      description = "The seed of the data and the model (default: ${DEFAULT-VALUE}).")
  private long seed = 42;

  @Option(
      names = "--chart",
      paramLabel = "FILE",
      description = "The picture to write (default: ${DEFAULT-VALUE}).")
  private Path chart = Path.of("losses.svg");

  @Override
  public Integer call() throws IOException {
    if (steps < 1) {
      throw new IllegalArgumentException("--steps is " + steps + ", expected 1 or more");
    }
    List<Classifier.Run> runs = new ArrayList<>();
    for (String engine : engines) {
      Classifier.Run run = train(engine, mnist, Seed.of(seed), steps);
      runs.add(run);
      System.out.printf(
          Locale.ROOT,
          "%-10s  held-out accuracy %.1f%%  last loss %.4f  first %d losses within %.1e of %s%n",
          run.engine(),
          100 * run.accuracy(),
          run.losses().get(steps - 1),
          Math.min(steps, COMPARED_STEPS),
          run.distance(runs.get(0), COMPARED_STEPS),
          runs.get(0).engine());
    }
    Files.writeString(chart, LossChart.of(runs));
    System.out.println("Wrote " + chart);
    return 0;
  }

  static Classifier.Run train(String engine, @Nullable Path mnist, Seed seed, int steps)
      throws IOException {
    try (Backend k = Backends.open(engine)) {
      Dataset training =
          mnist == null
              ? Digits.generate(k, 16_000, seed.fold("training"))
              : Mnist.read(k, mnist, "train");
      Dataset heldOut =
          mnist == null
              ? Digits.generate(k, 2_000, seed.fold("held out"))
              : Mnist.read(k, mnist, "t10k");
      return Classifier.train(training, heldOut, seed, steps);
    }
  }
}

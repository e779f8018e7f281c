package org.isotensor.examples.spark;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.spark.api.java.JavaSparkContext;
import org.isotensor.Backend;
import org.isotensor.Tensor;
import org.isotensor.examples.framework.Optimizer;
import org.isotensor.examples.transformer.Corpus;
import org.isotensor.examples.transformer.Transformer;
import org.isotensor.random.Seed;
import org.isotensor.replicas.Replicas;
import org.isotensor.spark.SparkReplicas;
import org.isotensor.variables.VariableStore;
import org.isotensor.weights.Checkpoints;

/**
 * The driver's side of training a transformer with replicas. Batches and dropout follow from the
 * seed and the step, so a run that is restored goes on as if it had never stopped.
 */
public final class Training implements AutoCloseable {
  private static final double LEARNING_RATE = 0.003;
  private static final double WEIGHT_DECAY = 0.01;

  /** Spark broadcasts the whole store of its replicas, so theirs has only the weights. */
  private final VariableStore weights;

  /** The same variables, and the optimizer's state. */
  private final VariableStore everything;

  private final Optimizer optimizer;
  private final NextCharacter function;
  private final List<int[]> rows;
  private final int batchSize;
  private long steps;

  /** Starts a new model. */
  public Training(Backend k, Transformer architecture, Corpus corpus, int batchSize, Seed seed) {
    this.rows = corpus.rows(architecture.context(), batchSize);
    this.batchSize = batchSize;
    this.function = new NextCharacter(architecture, corpus.alphabetSize());
    this.weights = VariableStore.create(k, seed);
    architecture.build(weights.root(), corpus.alphabetSize());
    this.everything = VariableStore.create(k, seed);
    weights.paths().forEach(path -> everything.add(path, weights.get(path)));
    this.optimizer = Optimizer.adamW(everything, LEARNING_RATE, WEIGHT_DECAY);
  }

  /** Returns a text that is always at hand. */
  public static Corpus apacheLicense() throws IOException {
    try (InputStream text = Training.class.getResourceAsStream("LICENSE")) {
      return new Corpus(
          new String(Objects.requireNonNull(text).readAllBytes(), StandardCharsets.UTF_8));
    }
  }

  /** Returns the store to make replicas for. */
  public VariableStore weights() {
    return weights;
  }

  public long parameters() {
    return weights.trainableVariables().stream()
        .mapToLong(variable -> variable.shape().size())
        .sum();
  }

  long stepsDone() {
    return steps;
  }

  /** Trains on a batch that is a list, and returns its loss before the update. */
  public double step(Replicas replicas) {
    return update(replicas.step(seedOf("noise"), batch(), function));
  }

  /**
   * Does the same with a batch that is an RDD, as it would be if it came from a cluster's storage.
   */
  public double step(SparkReplicas replicas, JavaSparkContext spark) {
    return update(
        replicas.step(seedOf("noise"), spark.parallelize(batch()), Window::number, function));
  }

  /** Returns the digest of the weights and the optimizer's state. */
  String digest() {
    return everything.digest();
  }

  void save(Path checkpoint, int replicas) {
    Checkpoints.save(
        everything, checkpoint, Map.of("run", run(replicas), "step", Long.toString(steps)));
  }

  void restore(Path checkpoint, int replicas) {
    Map<String, String> saved = Checkpoints.strings(checkpoint);
    String step = saved.get("step");
    if (step == null || !run(replicas).equals(saved.get("run"))) {
      throw new IllegalArgumentException(
          "%s is of %s, expected one of %s"
              .formatted(checkpoint, saved.getOrDefault("run", "another program"), run(replicas)));
    }
    Checkpoints.restore(everything, checkpoint);
    steps = Long.parseLong(step);
  }

  @Override
  public void close() {
    everything.close();
    weights.close();
  }

  /** Names what decides the result. The workers are not among it. */
  private String run(int replicas) {
    return "a run with the seed %s, %s replicas and a text whose hash is %08x"
        .formatted(weights.seed(), Integer.toString(replicas), Arrays.deepHashCode(rows.toArray()));
  }

  /** Returns random windows in the order of their keys, which is the one that Spark gives them. */
  private List<Window> batch() {
    try (Tensor order = weights.backend().permutation(rows.size(), seedOf("order"))) {
      return Arrays.stream(order.toLongArray(), 0, batchSize)
          .sorted()
          .mapToObj(number -> new Window((int) number, rows.get((int) number)))
          .toList();
    }
  }

  private Seed seedOf(String purpose) {
    return weights.seed().fold("training").fold(purpose).fold(steps);
  }

  private double update(double loss) {
    optimizer.update(++steps);
    return loss;
  }
}

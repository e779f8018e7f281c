package org.isotensor.examples.spark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.DoubleSupplier;
import org.apache.hadoop.util.ShutdownHookManager;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.isotensor.Backend;
import org.isotensor.BackendOptions;
import org.isotensor.Backends;
import org.isotensor.examples.Examples;
import org.isotensor.examples.transformer.Corpus;
import org.isotensor.examples.transformer.Transformer;
import org.isotensor.random.Seed;
import org.isotensor.replicas.Replicas;
import org.isotensor.spark.SparkReplicas;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The main class of {@code bin/example spark}, and the one to give {@code spark-submit}. */
@Command(
    name = "example spark",
    description = "Trains the character-level transformer with replicas, on Spark or on threads.",
    sortOptions = false)
public final class TrainOnSpark implements Callable<Integer> {
  private static final int BATCH = 32;
  private static final int REPORT_EVERY = 10;
  private static final int EXECUTORS = 2;

  @Parameters(
      paramLabel = "TEXT",
      arity = "0..1",
      description = "Any UTF-8 text file (default: the Apache License).")
  private @Nullable Path text;

  @Option(
      names = "--steps",
      paramLabel = "N",
      description = "The step at which to stop (default: ${DEFAULT-VALUE}).")
  private int steps = 50;

  @Option(
      names = "--checkpoint",
      paramLabel = "FILE",
      description =
          "Resumes from this file if it exists, and saves to it every " + REPORT_EVERY + " steps.")
  private @Nullable Path checkpoint;

  @Option(
      names = "--replicas",
      paramLabel = "N",
      description = "The shares of each batch of " + BATCH + " rows (default: ${DEFAULT-VALUE}).")
  private int replicas = 8;

  @Option(
      names = "--executors",
      paramLabel = "N",
      description = "The executor JVMs to start on this machine (default: " + EXECUTORS + ").")
  private @Nullable Integer executors;

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "Uses so many threads instead of Spark.")
  private @Nullable Integer threads;

  @Option(
      names = "--backend",
      paramLabel = "NAME",
      description = "The engine (default: ${DEFAULT-VALUE}).")
  private String engine = "java";

  @Option(names = "--reproducible", description = "Gives the same digest on every engine.")
  private boolean reproducible;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "The run's seed (default: ${DEFAULT-VALUE}).")
  private long seed = 42;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Shows this help.")
  boolean help;

  public static void main(String[] args) {
    int status = Examples.execute(new TrainOnSpark(), args);
    // A driver that runs inside a cluster should end by returning.
    if (status != 0) {
      System.exit(status);
    }
  }

  @Override
  public Integer call() throws IOException {
    checkOptions();
    if (!isSubmitted()) {
      LoopbackCluster.silenceLogs();
    }
    Corpus corpus = text == null ? Training.apacheLicense() : Corpus.read(text);
    try (Backend k = Backends.open(engine, options());
        Training training = new Training(k, Transformer.TINY, corpus, BATCH, Seed.of(seed))) {
      resumeOrCreateCheckpoint(training);
      if (training.stepsDone() < steps) {
        if (threads == null) {
          trainOnSpark(training);
        } else {
          trainOnThreads(training, threads);
        }
      }
      System.out.println("digest " + training.digest());
    } catch (Exception e) {
      // Ctrl-C stops Spark in the middle of its work, which is no failure to report.
      if (!ShutdownHookManager.get().isShutdownInProgress()) {
        throw e;
      }
    }
    return 0;
  }

  private void trainOnSpark(Training training) throws IOException {
    SparkConf conf =
        isSubmitted()
            ? SparkReplicas.configure(new SparkConf())
            : LoopbackCluster.of(
                Objects.requireNonNullElse(executors, Math.min(EXECUTORS, replicas)));
    announce("Spark, " + conf.get("spark.master"));
    try (JavaSparkContext spark = new JavaSparkContext(conf);
        SparkReplicas workers = SparkReplicas.of(spark, training.weights(), replicas)) {
      train(training, () -> training.step(workers, spark));
    }
  }

  private void trainOnThreads(Training training, int count) {
    announce(count == 1 ? "1 thread" : count + " threads");
    try (Replicas workers = Replicas.onThreads(training.weights(), replicas, count)) {
      train(training, () -> training.step(workers));
    }
  }

  private void train(Training training, DoubleSupplier step) {
    long start = System.nanoTime();
    long first = training.stepsDone() + 1;
    for (long number = first; number <= steps; number++) {
      double loss = step.getAsDouble();
      if (number == first || number == steps || number % REPORT_EVERY == 0) {
        if (checkpoint != null) {
          training.save(checkpoint, replicas);
        }
        System.out.printf(
            Locale.ROOT,
            "step %5d  loss %.4f  %7.1f s%n",
            number,
            loss,
            (System.nanoTime() - start) / 1e9);
      }
    }
  }

  /** A file that cannot be written thus fails the run before any work is done. */
  private void resumeOrCreateCheckpoint(Training training) {
    if (checkpoint == null) {
      return;
    }
    if (!Files.exists(checkpoint)) {
      training.save(checkpoint, replicas);
      return;
    }
    training.restore(checkpoint, replicas);
    if (training.stepsDone() > steps) {
      throw new IllegalArgumentException(
          "--steps is "
              + steps
              + ", but "
              + checkpoint
              + " is already at step "
              + training.stepsDone());
    }
    System.out.println("resuming " + checkpoint + " after step " + training.stepsDone());
  }

  private void announce(String workers) {
    System.out.println("engine " + engine + ", replicas " + replicas + ", on " + workers);
  }

  private BackendOptions options() {
    // Each worker has one core, as an executor's task has.
    BackendOptions options = BackendOptions.defaults().withThreads(1);
    return reproducible ? options.withReproducible(true) : options;
  }

  private void checkOptions() {
    require(steps >= 0, "--steps is " + steps + ", expected 0 or more");
    checkCount("--replicas", replicas, BATCH, "the rows of a batch");
    checkCount("--threads", threads, replicas, "the number of replicas");
    checkCount("--executors", executors, replicas, "the number of replicas");
    require(threads == null || executors == null, "give --threads or --executors, not both");
    require(
        executors == null || !isSubmitted(),
        "--executors is for this machine; under spark-submit, use Spark's own options");
  }

  private static void checkCount(String option, @Nullable Integer count, int most, String why) {
    require(
        count == null || (count >= 1 && count <= most),
        option + " is " + count + ", expected 1 to " + most + ", " + why);
  }

  private static void require(boolean condition, String otherwise) {
    if (!condition) {
      throw new IllegalArgumentException(otherwise);
    }
  }

  /** {@code spark-submit} hands its master over in this property. */
  private static boolean isSubmitted() {
    return System.getProperty("spark.master") != null;
  }
}

package org.isotensor.examples.spark.scaling;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.spark.api.java.JavaSparkContext;
import org.isotensor.Backend;
import org.isotensor.BackendOptions;
import org.isotensor.Backends;
import org.isotensor.examples.Examples;
import org.isotensor.examples.spark.LoopbackCluster;
import org.isotensor.examples.spark.Training;
import org.isotensor.examples.transformer.Transformer;
import org.isotensor.random.Seed;
import org.isotensor.replicas.Replicas;
import org.isotensor.spark.SparkReplicas;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Prints the tables of the section on scaling in docs/spark.md. */
@Command(
    name = "benchmark replicas",
    description = "Times two workers against one, on threads and on Spark, and Spark's exchange.")
public final class Scaling implements Callable<Integer> {
  private static final double THREADS_TARGET = 1.7;
  private static final double SPARK_TARGET = 1.4;

  /** A transformer, the rows of its batch, and how often to time its step. */
  private record Trial(Transformer model, int rows, Rounds rounds) {
    Training start(Backend k) throws IOException {
      return new Training(k, model, Training.apacheLicense(), rows, Seed.of(1));
    }
  }

  /**
   * What to run.
   *
   * @param sizes from small to large. Each replica gets one row, so that computing hides little
   */
  private record Plan(Trial race, List<Trial> sizes) {}

  private static final Plan FULL =
      new Plan(
          new Trial(new Transformer(128, 256, 4, 4), 48, new Rounds(4, 7)),
          List.of(
              new Trial(Transformer.TINY, Exchange.WORKERS, new Rounds(60, 15)),
              new Trial(new Transformer(32, 256, 4, 4), Exchange.WORKERS, new Rounds(10, 11)),
              new Trial(new Transformer(32, 512, 8, 8), Exchange.WORKERS, new Rounds(3, 7))));

  private static final Plan SHORT =
      new Plan(
          new Trial(Transformer.TINY, SpeedUp.REPLICAS, new Rounds(0, 1)),
          List.of(
              new Trial(Transformer.TINY, Exchange.WORKERS, new Rounds(1, 1)),
              new Trial(new Transformer(4, 256, 4, 2), Exchange.WORKERS, new Rounds(0, 1))));

  private final PrintStream out = new PrintStream(System.out, true, StandardCharsets.UTF_8);

  @Option(
      names = "--short",
      description = "Only shows that all of it runs; its times mean nothing.")
  private boolean isShort;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Shows this help.")
  boolean help;

  public static void main(String[] args) {
    System.exit(Examples.execute(new Scaling(), args));
  }

  @Override
  public Integer call() throws IOException {
    LoopbackCluster.silenceLogs();
    Plan plan = isShort ? SHORT : FULL;
    try (Backend k = Backends.open("java", BackendOptions.defaults().withThreads(1));
        Training racer = plan.race.start(k)) {
      SpeedUp threads = onThreads(plan.race.rounds, racer);
      out.print(SpeedUp.HEADER + threads.row("threads", THREADS_TARGET));

      List<Exchange> exchanges = new ArrayList<>();
      try (JavaSparkContext spark = new JavaSparkContext(LoopbackCluster.of(Exchange.WORKERS))) {
        // These many short steps come first, since they also warm Spark's own code up.
        for (Trial size : plan.sizes) {
          try (Training training = size.start(k)) {
            exchanges.add(Exchange.measure(size.rounds, spark, training));
          }
        }
        out.print(onSpark(plan.race.rounds, racer, spark).row("Spark's executors", SPARK_TARGET));
      }
      out.print("\n" + Exchange.HEADER);
      exchanges.forEach(exchange -> out.print(exchange.row()));

      double tokens = plan.race.rows * plan.race.model.context();
      double perToken = threads.one() / tokens / racer.parameters();
      out.print(
          "\n"
              + Estimate.fit(exchanges.get(0), exchanges.get(exchanges.size() - 1), perToken)
                  .report());
    }
    return 0;
  }

  private static SpeedUp onThreads(Rounds rounds, Training training) {
    return SpeedUp.measure(
        rounds,
        (count, workers) -> {
          try (Replicas replicas = Replicas.onThreads(training.weights(), count, workers)) {
            return Rounds.seconds(() -> training.step(replicas));
          }
        });
  }

  private static SpeedUp onSpark(Rounds rounds, Training training, JavaSparkContext spark) {
    return SpeedUp.measure(
        rounds,
        (count, workers) -> {
          try (SparkReplicas replicas =
              SparkReplicas.of(spark, training.weights(), count).withTasks(workers)) {
            return Rounds.seconds(() -> training.step(replicas, spark));
          }
        });
  }
}

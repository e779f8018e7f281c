package org.isotensor.examples.spark.scaling;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.apache.spark.api.java.JavaSparkContext;
import org.isotensor.examples.spark.Training;
import org.isotensor.replicas.Replicas;
import org.isotensor.spark.SparkReplicas;

/**
 * What a step of one model moves on two executors, and how much longer it takes than on two
 * threads.
 *
 * @param parameters the model's float32 elements
 */
record Exchange(long parameters, Bytes bytes, Seconds seconds) {
  static final int WORKERS = 2;

  static final String HEADER =
      """
      | weights | broadcast | shuffled | to the driver | batch | replicas | sum | driver | step | on threads | exchange |
      |--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|
      """;

  record Bytes(double broadcast, double shuffled, double collected) {}

  /**
   * The times of a step on Spark.
   *
   * @param batch the stages that rank and deal the rows
   * @param replicas the stage that fetches the weights, runs the replicas and writes their sums
   * @param sum the stage that adds those and sends the result
   * @param driver all that is outside the stages, the optimizer too
   * @param threads the same step without Spark
   */
  record Seconds(
      double batch, double replicas, double sum, double driver, double step, double threads) {}

  private record Round(Traffic spark, double threads) {
    double stageFromEnd(int place) {
      double[] stages = spark.stageSeconds();
      return stages[stages.length - place];
    }

    double stages() {
      return Arrays.stream(spark.stageSeconds()).sum();
    }
  }

  static Exchange measure(Rounds rounds, JavaSparkContext spark, Training training) {
    List<Round> all;
    try (SparkReplicas executors = SparkReplicas.of(spark, training.weights(), WORKERS);
        Replicas threads = Replicas.onThreads(training.weights(), WORKERS, WORKERS)) {
      all =
          rounds.of(
              () ->
                  new Round(
                      Traffic.of(spark, () -> training.step(executors, spark)),
                      Rounds.seconds(() -> training.step(threads))));
    }
    return new Exchange(
        training.parameters(),
        new Bytes(
            Rounds.median(all, round -> (double) round.spark.broadcastBytes()),
            Rounds.median(all, round -> (double) round.spark.shuffledBytes()),
            Rounds.median(all, round -> (double) round.spark.collectedBytes())),
        new Seconds(
            Rounds.median(
                all, round -> round.stages() - round.stageFromEnd(2) - round.stageFromEnd(1)),
            Rounds.median(all, round -> round.stageFromEnd(2)),
            Rounds.median(all, round -> round.stageFromEnd(1)),
            Rounds.median(all, round -> round.spark.seconds() - round.stages()),
            Rounds.median(all, round -> round.spark.seconds()),
            Rounds.median(all, Round::threads)));
  }

  double weightBytes() {
    return (double) parameters * Float.BYTES;
  }

  /** Returns the seconds that Spark adds to the step. */
  double cost() {
    return seconds.step - seconds.threads;
  }

  /** The three transfers follow one another, and all workers shuffle at once. */
  double bytesOverOneLink() {
    return bytes.broadcast + bytes.shuffled / WORKERS + bytes.collected;
  }

  String row() {
    StringBuilder row = new StringBuilder("|");
    for (double count :
        new double[] {weightBytes(), bytes.broadcast, bytes.shuffled, bytes.collected}) {
      row.append(String.format(Locale.ROOT, " %.1f MB |", count / 1e6));
    }
    for (double time :
        new double[] {
          seconds.batch,
          seconds.replicas,
          seconds.sum,
          seconds.driver,
          seconds.step,
          seconds.threads,
          cost()
        }) {
      row.append(String.format(Locale.ROOT, " %.0f ms |", time * 1e3));
    }
    return row.append('\n').toString();
  }
}

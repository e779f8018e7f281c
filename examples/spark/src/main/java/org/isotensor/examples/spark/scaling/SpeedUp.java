package org.isotensor.examples.spark.scaling;

import java.util.List;
import java.util.Locale;

/**
 * The seconds of one step in three arrangements. One worker counts with the faster of its two.
 *
 * @param whole one worker, and the batch as one replica
 * @param shared one worker, and the batch in {@link #REPLICAS} shares
 * @param two two workers, and those shares
 */
record SpeedUp(double whole, double shared, double two) {
  static final int REPLICAS = 8;

  static final String HEADER =
      """
      | workers | one, 1 replica | one, 8 replicas | two, 8 replicas | speed-up | target |
      |---|--:|--:|--:|--:|--:|
      """;

  /** Times one step. */
  interface Step {
    double seconds(int replicas, int workers);
  }

  static SpeedUp measure(Rounds rounds, Step step) {
    List<SpeedUp> all =
        rounds.of(
            () ->
                new SpeedUp(
                    step.seconds(1, 1), step.seconds(REPLICAS, 1), step.seconds(REPLICAS, 2)));
    return new SpeedUp(
        Rounds.median(all, SpeedUp::whole),
        Rounds.median(all, SpeedUp::shared),
        Rounds.median(all, SpeedUp::two));
  }

  double one() {
    return Math.min(whole, shared);
  }

  /** A miss is bold. */
  String row(String workers, double target) {
    double ratio = one() / two;
    return String.format(
        Locale.ROOT,
        "| %s | %.2f s | %.2f s | %.2f s | %s | ≥ %.1f%s |\n",
        workers,
        whole,
        shared,
        two,
        String.format(Locale.ROOT, ratio >= target ? "%.2f" : "**%.2f**", ratio),
        target,
        one() < 1 ? ", for a step of a second or more" : "");
  }
}

package org.isotensor.examples.spark.scaling;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.junit.jupiter.api.Test;

class ReportTest {
  @Test
  void oneWorkerCountsWithItsFasterMedianAndAMissIsBold() {
    Queue<Double> times =
        new ArrayDeque<>(List.of(90.0, 90.0, 90.0, 4.0, 3.0, 2.0, 4.0, 9.0, 1.0, 5.0, 2.0, 7.0));

    SpeedUp speedUp = SpeedUp.measure(new Rounds(1, 3), (replicas, workers) -> times.remove());

    assertThat(speedUp.row("a", 1.4))
        .isEqualTo("| a | 4.00 s | 3.00 s | 2.00 s | 1.50 | ≥ 1.4 |\n");
    assertThat(speedUp.row("a", 1.7)).contains("**1.50**");
    assertThat(new SpeedUp(0.9, 2, 0.5).row("a", 1.7)).contains("| 1.80 |", "a second or more");
  }

  @Test
  void theEstimateFollowsItsFormula() {
    // Spark adds 100 ms, and 10 ms for each MB.
    Estimate estimate = Estimate.fit(exchange(1_000_000, 0.14), exchange(25_000_000, 1.1), 1e-10);

    // 400 MB take 0.1 s + 4 s + 3 × 0.32 s, and a token takes 10 ms.
    assertThat(estimate.report())
        .contains("f = 100 ms, c = 10.0 ms per MB, b = 3.00, t = 100 ps")
        .contains("| 100,000,000 | 5.06 s | 506 | 130 | 2,072 |");
  }

  private static Exchange exchange(long parameters, double cost) {
    double bytes = 4.0 * parameters;
    return new Exchange(
        parameters,
        new Exchange.Bytes(bytes, 2 * bytes, bytes),
        new Exchange.Seconds(0, 0, 0, 0, 0.5 + cost, 0.5));
  }
}

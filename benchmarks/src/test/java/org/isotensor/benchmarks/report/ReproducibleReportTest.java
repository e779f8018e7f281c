package org.isotensor.benchmarks.report;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ReproducibleReportTest {
  private final Results results = new Results();

  @Test
  void holdsEachJvmToItsOwnBaselineAndTarget() {
    results.turns("WholeModelVectorBenchmark.step", ",LSTM", 100, 100);
    results.turns("ReproducibleVectorBenchmark.step", "djl,LSTM", 130, 100);
    results.turns("ReproducibleVectorBenchmark.step", "nd4j,RESNET_18", 130, 100);
    results.turns("ReproducibleBenchmark.step", "tensorflow,LSTM", 115, 100);

    assertThat(ReproducibleReport.of(results.scores()).strip().lines().skip(2))
        .containsExactly(
            "| LSTM, reproducible, Vector API | time ÷ DJL's own | ≤ 1.1 | 1.00 |  |  | **1.30** |",
            "| ResNet-18, reproducible, Vector API | time ÷ DJL's own | ≤ 1.5 |  | 1.30 |  |  |",
            "| LSTM, reproducible, no flag | time ÷ the `java` engine's | ≤ 1.2 |  |  | 1.15 |  |");
  }

  @Test
  void printsNothingForARunWithoutModels() {
    assertThat(ReproducibleReport.of(results.scores())).isEmpty();
  }
}

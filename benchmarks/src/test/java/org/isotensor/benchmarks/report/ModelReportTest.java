package org.isotensor.benchmarks.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class ModelReportTest {
  private final Results results = new Results();

  @Test
  void holdsEachEngineToItsTargetForThatKindOfModel() {
    race("WholeModelBenchmark.step", "djl,RESNET_18", 105_000, 13);
    race("WholeModelVectorBenchmark.step", ",RESNET_18", 160_000, 12);
    race("WholeModelBenchmark.step", "djl,LSTM", 105_000, 5);
    race("WholeModelBenchmark.step", "java,PLAIN_LSTM", 900_000, 5);
    ModelReport report = new ModelReport(results.scores());

    assertThat(report.tables().lines())
        .containsSubsequence(
            "| LSTM | **1.05** (1.0) |  |  |  |  | 100 |",
            "| ResNet-18 | 1.05 (1.1) |  | **1.60** (1.5) |  |  | 100 |",
            "| plain LSTM |  |  |  | 9.00 |  | 100 |",
            "| ResNet-18 | **1.30** |  | 1.20 |  |  | 10 |")
        .noneMatch(line -> line.contains("MobileNetV2"));
    assertThat(report.chart()).contains("ResNet-18", ">1.60<", "#bbb").doesNotContain("plain");
  }

  @Test
  void printsNothingForARunWithoutModels() {
    assertThat(new ModelReport(results.scores()).tables()).isEmpty();
  }

  private void race(String benchmark, String parameters, int micros, int live) {
    results.counted(
        benchmark,
        parameters,
        Map.of("work", micros, "baseline", 100_000, "live", live, "resident", 10));
  }
}

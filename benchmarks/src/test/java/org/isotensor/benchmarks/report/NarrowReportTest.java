package org.isotensor.benchmarks.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class NarrowReportTest {
  private final Results results = new Results();

  @Test
  void holdsEachDTypeToItsOwnTargets() {
    results.turns("NarrowDecodingVectorBenchmark.step", "java,BFLOAT16", 100, 160);
    results.turns("NarrowDecodingVectorBenchmark.step", "java,INT8", 100, 160);
    results.counted(
        "NarrowDecodingBenchmark.step",
        "djl,FLOAT16",
        Map.of("work", 120, "baseline", 100, "loading", 1));

    assertThat(NarrowReport.of(results.scores()).strip().lines().skip(2))
        .containsExactly(
            "| bfloat16 weights, Vector API | speed ÷ float32's | ≥ 1.3 | 1.60 |  |  |  |",
            "| bfloat16 weights, Vector API | time ÷ float32's | ≤ 1.1 | 0.63 |  |  |  |",
            "| float16 weights, no flag | time ÷ float32's | ≤ 1.1 |  |  |  | **1.20** |",
            "| float16 weights, loading | peak bytes ÷ float32's | ≤ 0.5 |  |  |  | **1.00** |",
            "| int8 weights, Vector API | speed ÷ float32's | ≥ 1.8 | **1.60** |  |  |  |",
            "| int8 weights, Vector API | time ÷ float32's | ≤ 1.1 | 0.63 |  |  |  |");
  }

  @Test
  void printsNothingForARunWithoutNarrowWeights() {
    assertThat(NarrowReport.of(results.scores())).isEmpty();
  }
}

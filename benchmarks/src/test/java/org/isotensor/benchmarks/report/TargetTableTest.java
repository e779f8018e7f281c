package org.isotensor.benchmarks.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TargetTableTest {
  private final Results results = new Results();

  @Test
  void comparesWithTheFastestPeerAndMarksMisses() {
    results.counted("GeneratorBenchmark.isotensor", "java,", Map.of("normal", 10_000));
    results.counted("GeneratorBenchmark.isotensor", "djl,", Map.of("normal", 20_000));
    results.counted("GeneratorBenchmark.peer", ",nd4j", Map.of("normal", 90_000));
    results.counted("GeneratorBenchmark.peer", ",djl", Map.of("normal", 30_000));
    assertThat(rows())
        .containsExactly(
            "| 2^22 normal | speed ÷ the fastest engine's own | ≥ 3.0 | 3.00 |  |  | **1.50** |");
    assertThat(GeneratorChart.of(results.scores()))
        .contains("nd4j's own", "width='400.0'", ">90.0<", "Isotensor on djl");
  }

  @Test
  void comparesASamplerWithTheFastestOfCommonsAndTheEngines() {
    results.turns("SamplerBenchmark.run", "GAMMA,", 100, 300);
    results.timed("OwnSamplerBenchmark.run", ",djl:GAMMA", 900);
    results.turns("SamplerBenchmark.run", "CATEGORICAL,", 100, 0);
    results.timed("OwnSamplerBenchmark.run", ",djl:CATEGORICAL", 200);
    results.timed("OwnSamplerBenchmark.run", ",tensorflow:CATEGORICAL", 50);
    assertThat(rows())
        .satisfiesExactly(
            row -> assertThat(row).startsWith("| 2^20 gamma(2.5, 1) |").contains("| 3.00 |"),
            row -> assertThat(row).startsWith("| 2^20 categorical").contains("| **0.50** |"));
  }

  @Test
  void forgivesModelCodeTwentyMicrosecondsOnlyOnANativeEngine() {
    results.turns("ModelBenchmark.run", "java,topK", 21, 10);
    results.turns("ModelBenchmark.run", "nd4j,topK", 30, 10);
    results.turns("ModelBenchmark.run", "tensorflow,topK", 31, 10);
    results.turns("ModelBenchmark.run", "djl,topK", 1250, 1000);
    assertThat(rows())
        .singleElement()
        .asString()
        .startsWith("| top 50 of 128,256 |")
        .endsWith("| **2.10** | 3.00 (+20 µs) | **3.10** | 1.25 |");
  }

  @Test
  void holdsEachFormOfAHostKernelToItsOwnTarget() {
    results.turns("HostProductBenchmark.noFlag", "32x256x1024,right", 150, 100);
    results.turns("HostProductBenchmark.vectorApi", "32x256x1024,right", 110, 100);
    assertThat(rows())
        .singleElement()
        .asString()
        .startsWith("| matmul 32 × 256 × 1024, right transposed |")
        .endsWith("| ≤ 1.6 / ≤ 1.0 | 1.50 / **1.10** |  |  |  |");
  }

  private List<String> rows() {
    return TargetTable.of(results.scores()).lines().skip(2).toList();
  }
}

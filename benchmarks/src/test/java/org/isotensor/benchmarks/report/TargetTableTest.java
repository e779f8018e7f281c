package org.isotensor.benchmarks.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class TargetTableTest {
  @Test
  void comparesWithTheFastestPeerAndMarksMisses() {
    String generator = "\"org.isotensor.benchmarks.GeneratorBenchmark.";
    Scores scores =
        new Scores(
            List.of(
                "\"Benchmark\",\"Mode\",\"Threads\",\"Samples\",\"Score\",\"Score Error (99.9%)\",\"Unit\",\"Param: backend\",\"Param: distribution\",\"Param: peer\"",
                generator + "isotensor\",\"avgt\",1,4,10.0,1,\"ms/op\",java,normal,",
                generator + "isotensor\",\"avgt\",1,4,20.0,1,\"ms/op\",djl,normal,",
                generator + "peer\",\"avgt\",1,4,90.0,1,\"ms/op\",,normal,nd4j",
                generator + "peer\",\"avgt\",1,4,30.0,1,\"ms/op\",,normal,djl"));
    assertThat(TargetTable.of(scores).lines().skip(2))
        .containsExactly(
            "| 2^22 normal | speed ÷ the fastest engine's own | ≥ 2.0 | 3.00 |  |  | **1.50** |");
    assertThat(GeneratorChart.of(scores))
        .contains("nd4j's own", "width='400.0'", "Isotensor on djl");
  }
}

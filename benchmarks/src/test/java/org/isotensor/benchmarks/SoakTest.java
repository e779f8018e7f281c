package org.isotensor.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@EnabledOnOs(value = OS.LINUX, disabledReason = "resident memory is read from /proc")
@Tag("slow")
class SoakTest {
  @ParameterizedTest
  @ValueSource(strings = {"java", "nd4j", "tensorflow", "djl"})
  void theShortSoakIsSteady(String engine) throws Exception {
    assertThat(reportOf(engine, Soak.EVERY_TRIAL, 0))
        .contains("create and close", "new shapes", "without closing", "close under 8 threads");
  }

  @Test
  void anEngineThatLeaksFails() throws Exception {
    assertThat(reportOf("leaky", "create and close|refuse|new shapes: small", 1))
        .containsPattern("create and close 4 MB .* FAILED")
        .containsPattern("refuse at the limit.* ok")
        .containsPattern("new shapes: small operations .* FAILED");
  }

  private static String reportOf(String engine, String trials, int exitCode) throws Exception {
    Process soak =
        Soak.process(engine, /* brief= */ true, trials).redirectErrorStream(true).start();
    String report = new String(soak.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(soak.waitFor()).as(report).isEqualTo(exitCode);
    return report;
  }
}

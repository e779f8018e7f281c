package org.isotensor.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SoakTest {
  @ParameterizedTest
  @ValueSource(strings = {"java", "nd4j", "tensorflow", "djl"})
  void theShortSoakIsSteady(String engine) throws Exception {
    assumeTrue(Files.exists(ResidentMemory.STATUS), "resident memory is read on Linux only");
    Process soak = Soak.process(engine, /* brief= */ true).redirectErrorStream(true).start();
    String report = new String(soak.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(soak.waitFor()).as(report).isZero();
    assertThat(report).contains("close under 8 threads");
  }
}

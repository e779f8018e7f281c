package org.isotensor.benchmarks;

import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import org.junit.jupiter.api.Test;

class JobTest {
  @Test
  void acceptsRoundingAndNothingElse() {
    Job baseline = answering(0, 100);
    answering(0.001f, 100).checkAgainst(baseline);
    for (Job wrong : new Job[] {answering(0.1f, 100), answering(Float.NaN, 100), answering(0)}) {
      assertThatIllegalStateException().isThrownBy(() -> wrong.checkAgainst(baseline));
    }
  }

  private static Job answering(float... values) {
    return new Job(() -> {}, () -> values);
  }
}

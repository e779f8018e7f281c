package org.isotensor.usage;

import static org.assertj.core.api.Assertions.assertThat;

import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.junit.jupiter.api.Test;

class PeakBytesTest {
  @Test
  void remembersTheMostThatWasLive() {
    try (Backend k = Backends.open("java");
        Tensor x = k.constant(1, Shape.of(100))) {
      x.add(x).close();
      x.reshape(10, 10).close();
      assertThat(k.liveBytes()).isEqualTo(400);
      assertThat(k.peakBytes()).isEqualTo(800);
    }
  }
}

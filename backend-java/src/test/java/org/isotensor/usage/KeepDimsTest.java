package org.isotensor.usage;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.junit.jupiter.api.Test;

class KeepDimsTest {
  @Test
  void withoutAxesEverythingIsReduced() {
    try (Backend k = Backends.open("java")) {
      Tensor x = k.tensor(new float[] {1, 2, 3, 6}, Shape.of(2, 2));
      List<Tensor> reduced =
          List.of(x.sumKeepDims(), x.meanKeepDims(), x.maxKeepDims(), x.minKeepDims());
      assertThat(reduced).extracting(Tensor::shape).containsOnly(Shape.of(1, 1));
      assertThat(reduced).extracting(Tensor::toFloat).containsExactly(12f, 3f, 6f, 1f);
    }
  }
}

package org.isotensor.usage;

import static org.assertj.core.api.Assertions.assertThat;

import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class TensorTextTest {
  private final Backend k = Backends.open("java");

  @AfterEach
  void close() {
    k.close();
  }

  @Test
  void showsSmallTensorsInFull() {
    assertThat(k.constant(0.5, Shape.of())).hasToString("Tensor(float32 [] on java) 0.5");
    assertThat(k.tensor(new boolean[] {true, false}, Shape.of(2)))
        .hasToString("Tensor(bool [2] on java) [true, false]");
    assertThat(k.range(0, 4, 1, DType.INT64).reshape(2, 2))
        .hasToString("Tensor(int64 [2, 2] on java)\n[[0, 1],\n [2, 3]]");
    assertThat(k.constant(0, Shape.of(0, 3))).hasToString("Tensor(float32 [0, 3] on java) []");
  }

  @Test
  void showsOnlyTheEdgesOfLargeOnes() {
    assertThat(k.range(0, 1000, 1, DType.INT32))
        .hasToString("Tensor(int32 [1000] on java) [0, 1, 2, ..., 997, 998, 999]");
  }

  @Test
  void aClosedTensorSaysSo() {
    Tensor x = k.constant(1, Shape.of(2));
    x.close();
    assertThat(x).hasToString("Tensor(float32 [2] on java, closed)");
  }
}

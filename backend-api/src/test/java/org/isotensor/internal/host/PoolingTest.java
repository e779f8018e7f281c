package org.isotensor.internal.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.isotensor.DType.FLOAT32;
import static org.isotensor.DType.FLOAT64;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Interpolation;
import org.isotensor.PoolingOptions;
import org.isotensor.Shape;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.isotensor.TestEngine;
import org.isotensor.random.Seed;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What docs/layers/pooling.md says of the host kernels, beyond the rules. */
class PoolingTest {
  static Stream<UnaryOperator<Tensor>> operations() {
    return Stream.of(
        x -> x.maxPool(PoolingOptions.of(2, 2).withStride(1).withPaddingBefore(1)),
        x -> x.maxPool(PoolingOptions.of(3, 3).withStride(2).withPadding(1)),
        x -> x.maxPool(PoolingOptions.of(1, 3).withStride(1).withPadding(0, 2)),
        x -> x.avgPool(PoolingOptions.of(3, 3).withStride(2).withCeilMode(true)),
        x -> x.resize(5, 23, Interpolation.BILINEAR));
  }

  @ParameterizedTest
  @MethodSource("operations")
  void float32IsFloat64RoundedOnce(UnaryOperator<Tensor> operation) {
    try (Backend k = TestEngine.openPlain()) {
      // Rounding makes ties, and zeros of both signs.
      Tensor x = k.randomNormal(Shape.of(3, 30, 10, 11), 0, 1, Seed.of(1)).round();

      assertThat(resultAndGradient(operation, x, FLOAT32))
          .containsExactlyElementsOf(resultAndGradient(operation, x, FLOAT64));
    }
  }

  @Test
  void anAxisShrinksBeforeAnotherGrows() {
    int length = 1 << 17;
    try (Backend k = TestEngine.openPlain()) {
      Tensor column = k.constant(3, Shape.of(1, 1, length, 1));

      // The other order would need 2^34 elements in between.
      Tensor row = column.adaptiveAvgPool2d(1, length);

      assertThat(row.toFloatArray()).hasSize(length).containsOnly(3);
      assertThat(row.adaptiveAvgPool2d(length, 1).toFloatArray()).containsOnly(3);
    }
  }

  private static List<float[]> resultAndGradient(
      UnaryOperator<Tensor> operation, Tensor images, DType dtype) {
    Backend k = images.backend();
    Tensor x = images.cast(dtype);
    try (Tape tape = k.tape()) {
      tape.watch(x);
      Tensor y = operation.apply(x);
      Tensor upstream = k.randomNormal(y.shape(), 0, 1, Seed.of(2)).cast(dtype);
      return Stream.of(y, tape.gradient(y, x, upstream))
          .map(result -> result.cast(FLOAT32).toFloatArray())
          .toList();
    }
  }
}

package org.isotensor.internal.ops;

import static org.assertj.core.api.Assertions.assertThat;
import static org.isotensor.DType.FLOAT32;
import static org.isotensor.DType.INT32;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BinaryOperator;
import org.isotensor.CoreTestBase;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class NarrowOperationsTest extends CoreTestBase {
  @ParameterizedTest
  @EnumSource(names = {"FLOAT16", "BFLOAT16"})
  void resultsAndTwoDerivativesAreThoseOfFloat32RoundedOnce(DType dtype) {
    Tensor a = sample(NarrowCalls.SHAPE, 2, 1, dtype);
    Tensor b = sample(NarrowCalls.SHAPE, 2, 2, dtype);
    NarrowCalls.OF_FLOATS.forEach(
        (name, call) -> {
          List<Tensor> wide = withDerivatives(call, a.cast(FLOAT32), b.cast(FLOAT32), dtype);
          assertThat(withDerivatives(call, a, b, dtype).stream().map(Tensor::digest))
              .as(name)
              .isEqualTo(wide.stream().map(y -> rounded(y, FLOAT32, dtype).digest()).toList());
        });
  }

  @ParameterizedTest
  @EnumSource(names = {"INT8", "UINT8"})
  void resultsAreThoseOfInt32Wrapped(DType dtype) {
    Tensor a = sample(NarrowCalls.SHAPE, 128, 1, INT32).cast(dtype);
    Tensor b = sample(NarrowCalls.SHAPE, 128, 2, INT32).cast(dtype);
    NarrowCalls.OF_NUMBERS.forEach(
        (name, call) ->
            assertThat(call.apply(a, b).digest())
                .as(name)
                .isEqualTo(
                    rounded(call.apply(a.cast(INT32), b.cast(INT32)), INT32, dtype).digest()));
  }

  /** The upstream gradients have values that {@code narrow} holds. */
  private List<Tensor> withDerivatives(
      BinaryOperator<Tensor> call, Tensor a, Tensor b, DType narrow) {
    try (Tape outer = watching(a, b);
        Tape inner = watching(a, b)) {
      Tensor y = call.apply(a, b);
      List<Tensor> all = new ArrayList<>(List.of(y));
      if (y.dtype().isFloat()) {
        List<Tensor> sources = List.of(a, b);
        Tensor upstream = sample(y.shape(), 1, 3, narrow).cast(y.dtype());
        List<Tensor> first = inner.gradients(List.of(y), sources, List.of(upstream));
        Tensor direction = sample(a.shape(), 1, 4, narrow).cast(a.dtype());
        all.addAll(first);
        all.addAll(outer.gradients(first, sources, List.of(direction, direction)));
      }
      return all;
    }
  }

  private static Tensor rounded(Tensor y, DType wide, DType narrow) {
    return y.dtype() == wide ? y.cast(narrow) : y;
  }

  private Tensor sample(Shape shape, double bound, long seed, DType dtype) {
    double[] values = new SplittableRandom(seed).doubles(shape.size(), -bound, bound).toArray();
    return k.tensor(values, shape).cast(dtype);
  }
}

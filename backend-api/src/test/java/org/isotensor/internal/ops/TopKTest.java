package org.isotensor.internal.ops;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.isotensor.CoreTestBase;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Holds selection to a stable sort, on both sides of the k at which topK sorts instead. */
class TopKTest extends CoreTestBase {
  private static final double[] TRAPS = {
    Double.NaN, Double.POSITIVE_INFINITY, -0.0, 0, Double.NEGATIVE_INFINITY
  };

  @ParameterizedTest
  @EnumSource(names = {"FLOAT32", "FLOAT64", "INT32", "INT64"})
  void takesTheStartOfAStableDescendingSort(DType dtype) {
    SplittableRandom random = new SplittableRandom(1);
    List<IntToDoubleFunction> patterns =
        List.of(
            i -> i,
            i -> -i,
            i -> 7,
            i -> Double.NEGATIVE_INFINITY,
            i -> random.nextInt(50),
            i -> random.nextInt(100) == 0 ? TRAPS[i % TRAPS.length] : -random.nextDouble(1e6));
    for (Shape shape :
        List.of(
            Shape.of(3, 4, 2), Shape.of(2, 260, 3), Shape.of(15, 5000, 1), Shape.of(2, 9000, 1))) {
      int n = (int) shape.dim(1);
      for (IntToDoubleFunction pattern : patterns) {
        Tensor x =
            vector(IntStream.range(0, (int) shape.size()).mapToDouble(pattern).toArray())
                .cast(dtype)
                .reshape(shape);
        Tensor sorted = x.topK(n, 1).indices();
        for (int count : new int[] {0, 1, Math.min(n, 64), n / 4, n / 4 + 1}) {
          assertThat(x.topK(count, -2).indices().toLongArray())
              .as("%s of %s", count, x)
              .isEqualTo(sorted.slice(1, 0, count).toLongArray());
        }
      }
    }
  }

  @Test
  void aFewOfManyNeedNoIndexForEachElement() {
    Tensor x = k.range(0, 100_000, 1, DType.FLOAT32);
    long before = engine.elementsAllocated.get();

    assertValues(x.topK(2, 0).values(), 99_999, 99_998);
    assertThat(engine.elementsAllocated.get() - before).isEqualTo(4);
  }
}

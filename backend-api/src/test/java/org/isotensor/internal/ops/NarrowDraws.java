package org.isotensor.internal.ops;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.function.DoublePredicate;
import java.util.stream.IntStream;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tensor;

/** The definition of a narrow draw, by a search among all the values of its dtype. */
final class NarrowDraws {
  private NarrowDraws() {}

  /** Asserts that each element is the wide one rounded, or else the nearest allowed value. */
  static void assertRoundedWithin(Tensor narrow, Tensor wide, DoublePredicate isAllowed) {
    var allowed =
        Arrays.stream(everyValue(narrow).toDoubleArray())
            .filter(Double::isFinite)
            .filter(isAllowed)
            .summaryStatistics();
    double[] expected =
        Arrays.stream(wide.cast(DType.FLOAT64).cast(narrow.dtype()).toDoubleArray())
            .map(x -> x < allowed.getMin() ? allowed.getMin() : x)
            .map(x -> x > allowed.getMax() ? allowed.getMax() : x)
            .toArray();
    assertThat(narrow.shape()).isEqualTo(wide.shape());
    assertThat(narrow.toDoubleArray()).isEqualTo(expected);
  }

  private static Tensor everyValue(Tensor like) {
    if (like.dtype().isInteger()) {
      return like.backend().range(0, 256, 1, DType.INT32).cast(like.dtype());
    }
    short[] bits = new short[1 << Short.SIZE];
    IntStream.range(0, bits.length).forEach(i -> bits[i] = (short) i);
    return like.backend().tensorAs(bits, Shape.of(bits.length), like.dtype());
  }
}

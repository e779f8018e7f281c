package org.isotensor.internal.ops;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.isotensor.DType.BFLOAT16;
import static org.isotensor.DType.FLOAT16;
import static org.isotensor.DType.FLOAT32;
import static org.isotensor.DType.FLOAT64;
import static org.isotensor.DType.INT32;
import static org.isotensor.DType.INT8;
import static org.isotensor.DType.UINT8;
import static org.isotensor.internal.ops.NarrowDraws.assertRoundedWithin;

import java.util.List;
import java.util.function.DoublePredicate;
import java.util.function.Function;
import org.isotensor.Backend;
import org.isotensor.CoreTestBase;
import org.isotensor.DType;
import org.isotensor.Region;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.TestEngine;
import org.isotensor.init.Initializer;
import org.isotensor.init.Initializers;
import org.isotensor.init.KernelLayout;
import org.isotensor.random.Distribution;
import org.isotensor.random.Seed;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The five basic distributions, ranges and initializers in the narrow dtypes. */
class NarrowRandomTest extends CoreTestBase {
  private static final Seed SEED = Seed.of(17);

  /** More than one task, and a last tile that is part used. */
  private static final Shape SHAPE = Shape.of(3, 12_001);

  @ParameterizedTest
  @CsvSource({"0, 1", "-1, 0", "-0.3, 0.1", "0.1, 0.3", "-60000, 60000", "100, 101", "1e-9, 1e-6"})
  void uniformValuesStayBelowMaxAndItsRounding(double min, double max) {
    for (DType dtype : List.of(FLOAT16, BFLOAT16)) {
      double low = rounded(min, dtype);
      double high = Math.min(max, rounded(max, dtype));
      assertDraw(Distribution.uniform(min, max), dtype, x -> x >= low && x < high);
    }
  }

  @Test
  void uniformValuesStayAboveAMinThatFloat32RoundsToATie() {
    double min = 1 + 0x1p-11 + 0x1p-40;
    assertDraw(Distribution.uniform(min, min + 0x1p-22), FLOAT16, x -> x == 1 + 0x1p-10);
  }

  @ParameterizedTest
  @EnumSource(names = {"FLOAT16", "BFLOAT16"})
  void normalValuesAreRoundedAndTruncatedOnesKeepTheirBounds(DType dtype) {
    assertDraw(Distribution.normal(0.5, 3), dtype, x -> true);
    assertDraw(Distribution.truncatedNormal(0, 0.1), dtype, x -> Math.abs(x) <= 0.2);
    assertDraw(Distribution.truncatedNormal(0, 1, 3.005, 3.2), dtype, x -> x >= 3.005 && x <= 3.2);
    // No value lies between these bounds.
    assertDraw(Distribution.truncatedNormal(1.0002, 1e-5), dtype, x -> x == 1);
  }

  @Test
  void aNormalValueThatFloat32RoundsUpStaysFinite() {
    assertDraw(Distribution.normal(65519.996, 6e-4), FLOAT16, x -> x == 65504);
  }

  @ParameterizedTest
  @EnumSource(names = {"FLOAT16", "BFLOAT16", "INT8", "UINT8"})
  void wholeNumbersAreThoseOfTheWideDType(DType dtype) {
    assertDraw(Distribution.bernoulli(0.3), dtype, x -> true);
    if (dtype.isInteger()) {
      long end = dtype.largestInteger() + 1;
      assertDraw(Distribution.integers(dtype.lowestInteger(), end), dtype, x -> true);
      assertDraw(Distribution.integers(3, end), dtype, x -> true);
    }
  }

  @Test
  void valuesThatTheDTypeCannotHoldAreRefusedWithoutUsingASeed() {
    assertRefused(Distribution.uniform(0, 65520), FLOAT16, "uniform: max", "finite in float16");
    assertRefused(Distribution.uniform(-3e38, 3e38), BFLOAT16, "max - min", "finite in float32");
    assertRefused(Distribution.normal(0, 12_000), FLOAT16, "largest value", "finite in float16");
    assertRefused(Distribution.truncatedNormal(0, 4e4), FLOAT16, "lower", "finite in float16");
    assertRefused(Distribution.integers(-1, 2), UINT8, "min is -1", "at least 0 for uint8");
    assertRefused(Distribution.integers(0, 129), INT8, "max is 129", "at most 128 for int8");
    assertRefused(Distribution.integers(0, 2), FLOAT16, "float16", "an integer dtype");
    assertRefused(Distribution.normal(0, 1), INT8, "int8", "a float dtype");
    assertThat(k.seeds().position()).isZero();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void nothingButTheResultIsAllocated(boolean lendsArrays) {
    Shape shape = Shape.of(512, 512);
    List<Function<Backend, Tensor>> calls =
        List.of(
            b -> b.random(Distribution.normal(0, 1), shape, BFLOAT16, SEED),
            b -> b.random(Distribution.gamma(2, 1), shape, FLOAT16, SEED),
            b -> b.random(Distribution.integers(0, 9), shape, UINT8, SEED),
            b -> b.random(Distribution.poisson(9), shape, INT8, SEED),
            b -> b.linspace(0, 1, shape.size(), FLOAT16),
            b -> b.range(0, shape.size(), 1, BFLOAT16),
            b -> Initializers.identity().create(b, shape, BFLOAT16, SEED),
            b -> Initializers.one().create(b, shape, UINT8, SEED));
    for (Function<Backend, Tensor> call : calls) {
      TestEngine fresh = new TestEngine(lendsArrays);
      try (Backend backend = fresh.open();
          Tensor x = call.apply(backend)) {
        assertThat(backend.peakBytes()).isEqualTo(shape.size() * x.dtype().byteSize());
        assertThat(fresh.longestTransfer.get()).isLessThan(shape.size() / 2);
        assertThat(x.toDoubleArray()).isEqualTo(call.apply(k).toDoubleArray());
      }
    }
  }

  @Test
  void rangesRoundOnceAndRefuseElementsThatDoNotFit() {
    assertThat(k.range(2047, 2052, 1, FLOAT16).toFloatArray())
        .containsExactly(2047, 2048, 2048, 2050, 2052);
    double aboveATie = 1 + 0x1p-8 + 0x1p-40;
    assertThat(k.range(aboveATie, 2, 1, BFLOAT16).toFloatArray()).containsExactly(1 + 0x1p-7f);
    assertThat(k.linspace(0, aboveATie, 2, BFLOAT16).toFloatArray())
        .containsExactly(0, 1 + 0x1p-7f);
    assertThat(k.range(255, -1, -85, UINT8).toIntArray()).containsExactly(255, 170, 85, 0);
    assertThat(k.range(1e6, 0, 1, FLOAT16).shape()).isEqualTo(Shape.of(0));
    for (DType dtype : List.of(FLOAT16, BFLOAT16, FLOAT32)) {
      double most = dtype.largestFinite();
      assertThat(k.range(0, 2 * most, most, dtype).toDoubleArray()).containsExactly(0, most);
      assertThatIllegalArgumentException()
          .isThrownBy(() -> k.range(0, 3 * most, most, dtype))
          .withMessageContainingAll("range: the last element", "finite in " + dtype);
    }
    assertThatIllegalArgumentException()
        .isThrownBy(() -> k.range(0, 129, 1, INT8))
        .withMessageContaining("the last element is 128");
  }

  @ParameterizedTest
  @EnumSource(names = {"FLOAT16", "BFLOAT16"})
  void everyNamedInitializerIsWithinAStepOfFloat32AndHasItsBlocks(DType dtype) {
    Shape shape = Shape.of(9, 9);
    Region block = Region.of(new long[] {2, 3}, new long[] {5, 4});
    for (String name : Initializers.names()) {
      Initializer initializer = Initializers.named(name);
      Tensor whole = initializer.create(k, shape, dtype, SEED);
      double[] wide = initializer.create(k, shape, FLOAT32, SEED).toDoubleArray();
      double[] narrow = whole.toDoubleArray();
      assertThat(whole.dtype()).isEqualTo(dtype);
      for (int i = 0; i < wide.length; i++) {
        // A uniform value beside max can be a step and a half away.
        double step = Math.max(Math.abs(wide[i]), dtype.smallestNormal()) * dtype.epsilon();
        assertThat(Math.abs(narrow[i] - wide[i])).as(name).isLessThanOrEqualTo(1.5 * step);
      }
      short[] part = whole.slice(0, 2, 7).slice(1, 3, 7).toShortArray();
      for (Initializer same : List.of(initializer, Initializers.of(whole))) {
        assertThat(same.create(k, shape, dtype, SEED, block).toShortArray()).isEqualTo(part);
      }
    }
  }

  @Test
  void anOrthogonalMatrixIsTheFloat32OneRounded() {
    Initializer orthogonal = Initializers.orthogonal(3, KernelLayout.IN_OUT);
    for (Shape shape : List.of(Shape.of(4, 7), Shape.of(2, 5, 3))) {
      Tensor wide = orthogonal.create(k, shape, FLOAT32, SEED);
      assertRoundedWithin(orthogonal.create(k, shape, BFLOAT16, SEED), wide, x -> true);
    }
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Initializers.orthogonal(1e5, KernelLayout.IN_OUT).check(SHAPE, FLOAT16))
        .withMessageContainingAll("orthogonal: gain", "finite in float16");
  }

  private void assertDraw(Distribution distribution, DType dtype, DoublePredicate isAllowed) {
    DType wide = dtype.isFloat() ? FLOAT32 : INT32;
    Region columns = Region.of(new long[] {1, 5}, new long[] {2, 3});
    for (Region region : List.of(Region.all(SHAPE), columns)) {
      Tensor narrow = k.random(distribution, SHAPE, dtype, SEED, region);
      assertThat(narrow.dtype()).isEqualTo(dtype);
      assertRoundedWithin(narrow, k.random(distribution, SHAPE, wide, SEED, region), isAllowed);
    }
  }

  private void assertRefused(Distribution distribution, DType dtype, String... words) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> k.random(distribution, SHAPE, dtype))
        .withMessageContainingAll(words);
  }

  private double rounded(double number, DType dtype) {
    return k.constant(number, Shape.of(), FLOAT64).cast(dtype).toDouble();
  }
}

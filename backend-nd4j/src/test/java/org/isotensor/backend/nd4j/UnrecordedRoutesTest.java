package org.isotensor.backend.nd4j;

import static org.assertj.core.api.Assertions.assertThat;
import static org.isotensor.DType.FLOAT32;
import static org.isotensor.DType.FLOAT64;

import java.util.Random;
import java.util.function.Function;
import org.isotensor.Backend;
import org.isotensor.BackendOptions;
import org.isotensor.Backends;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.Window;
import org.isotensor.random.Distribution;
import org.isotensor.random.Seed;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Shapes that are not admitted get the same answers as from the kernels that the kit checks. */
class UnrecordedRoutesTest {
  @AutoClose private final Backend admitsNone = open(0);
  @AutoClose private final Backend admitsAll = open(Integer.MAX_VALUE);

  @Test
  void eachKernelAdmitsShapesUntilItsAllowanceIsSpent() {
    ShapeRecords records = new ShapeRecords(2048);
    View x = admitsAll.unwrap(Nd4jEngine.class).allocate(FLOAT32, Shape.of(6));

    assertThat(records.admit("argExtreme", 2048, x)).isFalse();
    assertThat(records.admit("add", x)).isTrue();
    assertThat(records.admit("add", x.reshape(2, 3))).isTrue();
    assertThat(records.admit("add", x.reshape(3, 2))).isFalse();
    assertThat(records.admit("add", x)).isTrue();
    assertThat(records.admit("divide", x.reshape(3, 2))).isTrue();
    x.memory.free();
  }

  @ParameterizedTest
  @CsvSource({
    "2, 2, 1",
    "1, 3, 2",
    "50, 7, 3",
    "3, 511, 2",
    "3, 512, 2",
    "1, 5000, 3",
    "2, 5000, 1"
  })
  void findsTheFirstExtreme(long outer, long n, long inner) {
    for (DType dtype : new DType[] {FLOAT32, FLOAT64, DType.INT32, DType.INT64}) {
      assertSameOnBoth(k -> digits(k, dtype, outer, n, inner).argmax(1));
      assertSameOnBoth(k -> digits(k, dtype, outer, n, inner).argmin(1));
    }
    assertSameOnBoth(k -> digits(k, FLOAT32, outer, n, inner).add(8).sqrt().argmax(1));
    for (double all : new double[] {Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY}) {
      assertSameOnBoth(k -> k.constant(all, Shape.of(outer, n, inner)).argmax(1));
      assertSameOnBoth(k -> k.constant(all, Shape.of(outer, n, inner)).argmin(1));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"FLOAT32", "FLOAT64", "INT32", "INT64"})
  void broadcastsScattersAndMultiplies(DType dtype) {
    assertSameOnBoth(k -> digits(k, dtype, 3, 1, 5).sub(digits(k, dtype, 1, 4, 5)));
    assertSameOnBoth(k -> digits(k, dtype, 3, 4, 5).mul(digits(k, dtype, 3, 4, 1)));
    assertSameOnBoth(k -> digits(k, dtype, 3, 4, 5).matmul(digits(k, dtype, 3, 5, 2)));
    assertSameOnBoth(k -> digits(k, dtype, 1, 5).matmul(digits(k, dtype, 5, 1)));
    for (long side : new long[] {1, 3}) {
      assertSameOnBoth(
          k ->
              digits(k, dtype, side, 10, side)
                  .scatterAdd(digits(k, DType.INT32, 40), digits(k, dtype, side, 40, side), 1));
    }
  }

  @Test
  void takesASoftmax() {
    assertSameOnBoth(k -> digits(k, FLOAT32, 3, 4, 5).softmax(1));
    assertSameOnBoth(k -> digits(k, FLOAT64, 7).softmax(0));
  }

  @Test
  void slidesWindows() {
    Random random = new Random(1);
    for (int trial = 0; trial < 300; trial++) {
      int[] n = random.ints(12, 1, 4).toArray();
      DType dtype = trial % 2 == 0 ? FLOAT32 : FLOAT64;
      Window plain = Window.of(n[0], n[1]).stride(n[2], n[3]);
      Window window = plain.padding(2 * (n[4] - 1), 2 * (n[5] - 1)).dilation(n[6], n[7]);
      long height = n[0] + 2L * (n[10] - 1);
      long width = n[1] + 2L * (n[11] - 1);
      Function<Backend, Tensor> images = k -> digits(k, dtype, n[8], n[9], height, width);
      assertSameOnBoth(images.andThen(x -> x.maxPool2d(plain)));
      assertSameOnBoth(images.andThen(x -> x.avgPool2d(plain)));
      if (window.outputHeight(height) > 0 && window.outputWidth(width) > 0) {
        assertSameOnBoth(images.andThen(x -> x.im2col(window)));
        assertSameOnBoth(images.andThen(x -> x.im2col(window).col2im(height, width, window)));
      }
    }
  }

  private static Backend open(int bytesPerKernel) {
    return Backends.open(
        new Nd4jProvider(new ShapeRecords(bytesPerKernel)),
        BackendOptions.defaults().withThreads(1));
  }

  private static Tensor digits(Backend k, DType dtype, long... dims) {
    Shape shape = Shape.of(dims);
    return k.random(Distribution.integers(-9, 10), shape, DType.INT64, Seed.of(shape.size()))
        .cast(dtype);
  }

  private void assertSameOnBoth(Function<Backend, Tensor> work) {
    assertThat(work.apply(admitsNone).cast(FLOAT64).toDoubleArray())
        .isEqualTo(work.apply(admitsAll).cast(FLOAT64).toDoubleArray());
  }
}

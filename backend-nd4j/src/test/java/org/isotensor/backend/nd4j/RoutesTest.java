package org.isotensor.backend.nd4j;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.IntBuffer;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.DType;
import org.isotensor.MemoryLimitException;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.Window;
import org.isotensor.random.Distribution;
import org.isotensor.random.Seed;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * The routes that this adapter takes only past sizes of its own, which the TCK cannot know.
 * Operands are small whole numbers, so that the host kernels give exactly the same.
 */
class RoutesTest {
  @ParameterizedTest
  @CsvSource({
    "1, 4161, 1",
    "3, 64, 2",
    "3, 65, 1",
    "1, 127, 3",
    "2, 128, 3",
    "2, 4162, 3",
    "70, 3, 9",
    "2, 17, 2"
  })
  void sumsInBlocksWithAnyRest(long outer, long n, long inner) {
    for (DType dtype : new DType[] {DType.FLOAT32, DType.FLOAT64, DType.INT64}) {
      assertLikeHost(k -> digits(k, dtype, outer, n, inner).sum(1));
      assertLikeHost(k -> digits(k, dtype, outer, n, inner).cumsum(1));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"FLOAT32", "INT64"})
  void formulasBroadcastAcrossTiles(DType dtype) {
    assertLikeHost(k -> digits(k, dtype, 301, 1).mod(digits(k, dtype, 1, 907).add(10)));
    assertLikeHost(k -> digits(k, dtype, 301, 907).floorDiv(-4));
    assertLikeHost(k -> digits(k, dtype, 301, 1).gt(0).where(digits(k, dtype, 301, 907), 11));
  }

  @Test
  void nanSurvivesAcrossTiles() {
    assertLikeHost(k -> digits(k, DType.FLOAT32, 301, 907).sqrt().floor().sign());
    assertLikeHost(k -> digits(k, DType.FLOAT32, 90_000, 3).sqrt().floor().max(1));
    assertLikeHost(k -> digits(k, DType.FLOAT32, 90_000, 3).sqrt().argmin(1));
    assertLikeHost(k -> digits(k, DType.FLOAT32, 301, 907).sqrt().cast(DType.INT32));
  }

  @Test
  void threadsThatShareAWholeReductionKeepTheFirstOfTheLowestValues() {
    for (double second : new double[] {-Float.MAX_VALUE, Double.NEGATIVE_INFINITY, Double.NaN}) {
      Function<Backend, Tensor> low =
          k ->
              k.range(0, 100_000, 1, DType.INT32)
                  .lt(70_000)
                  .where(Double.NEGATIVE_INFINITY, k.constant(second, Shape.of()));
      assertLikeHost(low.andThen(x -> x.max()));
      assertLikeHost(low.andThen(x -> x.argmax(0)));
      assertLikeHost(low.andThen(x -> x.neg().argmin(0)));
    }
  }

  @Test
  void softmaxKeepsTheMassOfManyTinyEntries() {
    try (Backend k = Backends.open("nd4j")) {
      Tensor logits = k.constant(-18, Shape.of(2, 4095)).pad(new long[] {0, 1}, new long[] {0, 0});
      assertThat((double) logits.softmax(1).max().toFloat())
          .isCloseTo(1 / (1 + 4095 * Math.exp(-18)), within(1e-5));
    }
  }

  @Test
  void indexesInBatches() {
    assertLikeHost(
        k -> digits(k, DType.INT32, 2, 10, 2).gather(digits(k, DType.INT64, 140_000), 1));
    assertLikeHost(
        k ->
            digits(k, DType.INT32, 2, 10, 2)
                .scatterAdd(
                    digits(k, DType.INT64, 70_000), digits(k, DType.INT32, 2, 70_000, 2), 1));
  }

  @Test
  void windowsPast32BitsGiveTheRightAnswer() {
    int most = Integer.MAX_VALUE;
    Window window = Window.of(1, 1).stride(most).padding(most);
    assertLikeHost(k -> digits(k, DType.FLOAT32, 1, 2, 3, 3).im2col(window));
    assertLikeHost(k -> digits(k, DType.FLOAT32, 1, 2, 9).col2im(3, 3, window));
  }

  @Test
  void aTransferCrossesWindowsAbove2GiB() {
    // The system backs only the pages that are touched.
    Memory memory = new Memory(3L << 30, new AtomicLong());
    try {
      long boundary = (2L << 30) / Integer.BYTES;
      View whole = View.owning(memory, DType.INT32, new long[] {(3L << 30) / Integer.BYTES});
      whole.elements().write(boundary - 2, IntBuffer.wrap(new int[] {1, 2, 3, 4}));
      assertThat(Nd4jTensors.wrap(whole, Native.type(DType.INT32)).getLong(boundary + 1))
          .isEqualTo(4);
      int[] back = new int[3];
      whole.elements().read(boundary - 1, IntBuffer.wrap(back));
      assertThat(back).containsExactly(2, 3, 4);
    } finally {
      memory.free();
    }
  }

  @Test
  void memoryThatTheSystemRefusesIsAClearError() {
    AtomicLong live = new AtomicLong();
    assertThatThrownBy(() -> new Memory(1L << 50, live))
        .isInstanceOf(MemoryLimitException.class)
        .hasMessageContaining(Long.toString(1L << 50));
    assertThat(live).hasValue(0);
  }

  private static Tensor digits(Backend k, DType dtype, long... dims) {
    Shape shape = Shape.of(dims);
    return k.random(Distribution.integers(-9, 10), shape, DType.INT64, Seed.of(shape.size()))
        .cast(dtype);
  }

  private static void assertLikeHost(Function<Backend, Tensor> work) {
    try (Backend k = Backends.open("nd4j");
        Backend host = Backends.open("java")) {
      Tensor actual = work.apply(k);
      Tensor expected = work.apply(host);
      assertThat(actual.shape()).isEqualTo(expected.shape());
      assertThat(actual.cast(DType.FLOAT64).toDoubleArray())
          .isEqualTo(expected.cast(DType.FLOAT64).toDoubleArray());
    }
  }
}

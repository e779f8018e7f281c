package org.isotensor.internal.generator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.isotensor.DType;
import org.isotensor.random.Distribution;
import org.isotensor.random.Seed;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Values stay finite and in range, and whatever could not is refused. */
class BoundsTest {
  private static final Seed SEED = Seed.of(0);

  @ParameterizedTest
  @CsvSource({
    "FLOAT32, 1000, 1001",
    "FLOAT32, -1.5e38, 1.5e38",
    "FLOAT32, -1001, -1000",
    "FLOAT64, 1, 0x1.0000000001p0"
  })
  void uniformStaysBelowItsUpperBound(DType dtype, String minText, String maxText) {
    double min = Double.parseDouble(minText);
    double max = Double.parseDouble(maxText);
    Distribution uniform = Distribution.uniform(min, max);
    var values =
        Arrays.stream(Draws.values(uniform, dtype, SEED, 0, 1_000_000)).summaryStatistics();

    assertThat(values.getMin()).isGreaterThanOrEqualTo(dtype == DType.FLOAT32 ? (float) min : min);
    assertThat(values.getMax()).isLessThan(max);
    assertThat(Draws.fromWords(uniform, dtype, -1, -1, -1, -1)[0]).isLessThan(max);
  }

  @ParameterizedTest
  @EnumSource(names = {"FLOAT32", "FLOAT64"})
  void distributionsWithoutWidthAreConstant(DType dtype) {
    for (Distribution constant :
        List.of(
            Distribution.uniform(2.5, 2.5),
            Distribution.normal(2.5, 0),
            Distribution.truncatedNormal(2.5, 0),
            Distribution.truncatedNormal(2.5, 0, Double.NEGATIVE_INFINITY, 1))) {
      assertThat(Draws.values(constant, dtype, SEED, 0, 100)).containsOnly(2.5);
    }
  }

  @ParameterizedTest
  @CsvSource({"FLOAT32, 5.6, 5.68", "FLOAT64, 8.5, 8.58"})
  void normalIsFiniteForWordsOfAllZerosOrAllOnes(DType dtype, double nearly, double reach) {
    Distribution normal = Distribution.normal(0, 1);
    double[] zeros = Draws.fromWords(normal, dtype, 0, 0, 0, 0);

    assertThat(zeros[0]).isZero();
    assertThat(zeros[1]).isBetween(nearly, reach);
    assertThat(Draws.fromWords(normal, dtype, -1, -1, -1, -1))
        .containsExactly(new double[2], within(1e-3));
  }

  @ParameterizedTest
  @CsvSource({
    "0, 0.02, -2, 2",
    "1000.1, 0.001, -2, 2",
    "0.1, 0.7, 1.1, 1.100001",
    "-7, 0.3, 4, 4.00001"
  })
  void truncatedNormalStaysWithinItsExactBounds(
      double mean, double stddev, double lower, double upper) {
    Distribution normal = Distribution.truncatedNormal(mean, stddev, lower, upper);
    for (DType dtype : List.of(DType.FLOAT32, DType.FLOAT64)) {
      for (int word : new int[] {0, -1}) {
        assertThat(Draws.fromWords(normal, dtype, word, word, word, word)[0])
            .isBetween(mean + lower * stddev, mean + upper * stddev);
      }
    }
  }

  @Test
  void truncatedNormalBetweenTwoFloatsGivesTheNearest() {
    Distribution narrow = Distribution.truncatedNormal(0.1, 1e-12);
    assertThat(Draws.values(narrow, DType.FLOAT32, SEED, 0, 100)).containsOnly(0.1f);
  }

  @ParameterizedTest
  @ValueSource(longs = {0, 1, 2, 3, 0x7fffffffL, 0x80000000L, 0x80000001L, 0xffffffffL, 1L << 32})
  void bernoulliIsOneExactlyBelowItsThreshold(long threshold) {
    Distribution bernoulli = Distribution.bernoulli((double) threshold * 0x1p-32);
    for (long near : new long[] {0, -1, threshold - 2, threshold - 1, threshold, threshold + 1}) {
      int word = (int) near;
      assertThat(Draws.fromWords(bernoulli, DType.BOOL, word, 0, 0, 0)[0])
          .isEqualTo(Integer.toUnsignedLong(word) < threshold ? 1 : 0);
    }
  }

  @ParameterizedTest
  @CsvSource({"-2147483648, 2147483648", "-2147483648, 2147483647", "3, 10"})
  void integersReachBothEnds(long min, long max) {
    Distribution integers = Distribution.integers(min, max);

    assertThat(Draws.fromWords(integers, DType.INT32, 0, 0, 0, 0)).containsOnly((double) min);
    assertThat(Draws.fromWords(integers, DType.INT32, -1, -1, -1, -1))
        .containsOnly((double) (max - 1));
  }

  static Stream<Arguments> misfits() {
    return Stream.of(
        arguments(
            Distribution.uniform(0, 1),
            DType.INT32,
            "uniform: dtype is int32, expected a float dtype"),
        arguments(Distribution.uniform(-1e39, 0), DType.FLOAT32, "uniform: min is -1.0E39"),
        arguments(Distribution.uniform(0, 1e39), DType.FLOAT32, "uniform: max is 1.0E39"),
        arguments(Distribution.uniform(-3e38, 3e38), DType.FLOAT32, "uniform: max - min is 6.0"),
        arguments(Distribution.uniform(-1e308, 1e308), DType.FLOAT64, "uniform: max - min is Inf"),
        arguments(Distribution.normal(0, 1), DType.BOOL, "normal: dtype is bool"),
        arguments(Distribution.normal(1e39, 1), DType.FLOAT32, "normal: mean is 1.0E39"),
        arguments(Distribution.normal(0, 1e39), DType.FLOAT32, "normal: stddev is 1.0E39"),
        arguments(Distribution.normal(0, 1e38), DType.FLOAT32, "normal: the largest value"),
        arguments(Distribution.normal(-1e308, 1e307), DType.FLOAT64, "normal: the largest value"),
        arguments(
            Distribution.truncatedNormal(0, 1), DType.INT64, "truncatedNormal: dtype is int64"),
        arguments(
            Distribution.truncatedNormal(0, 2e38), DType.FLOAT32, "truncatedNormal: mean + lower"),
        arguments(
            Distribution.truncatedNormal(3e38, 1e38),
            DType.FLOAT32,
            "truncatedNormal: mean + upper"),
        arguments(Distribution.integers(0, 2), DType.FLOAT32, "integers: dtype is float32"),
        arguments(
            Distribution.integers(-2147483649L, 0), DType.INT32, "integers: min is -2147483649"),
        arguments(
            Distribution.integers(0, 2147483649L), DType.INT32, "integers: max is 2147483649"));
  }

  @ParameterizedTest
  @MethodSource("misfits")
  void refusesWhatTheDtypeCannotHold(Distribution distribution, DType dtype, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Generator.check(distribution, dtype))
        .withMessageStartingWith(message)
        .withMessageContaining(", expected ");
  }
}

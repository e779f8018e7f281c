package org.isotensor.internal.generator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.commons.rng.core.source32.Philox4x32;
import org.isotensor.DType;
import org.isotensor.internal.parallel.Workers;
import org.isotensor.random.Distribution;
import org.isotensor.random.Seed;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The stream against TensorFlow's answers, Commons RNG's Philox and exact arithmetic. */
class KnownAnswersTest {
  private static final Seed SEED = Seed.of(-1, 0x1234_5678_9abcL);

  @ParameterizedTest
  @CsvFileSource(resources = "random.tsv", delimiter = '\t', numLinesToSkip = 1)
  void matchesTensorFlow(
      String name, String type, long a, long b, double p1, double p2, long offset, String values) {
    DType dtype = DType.valueOf(type.toUpperCase(Locale.ROOT));
    boolean single = dtype == DType.FLOAT32;
    double[] expected =
        Arrays.stream(values.split(","))
            .mapToDouble(text -> single ? Float.parseFloat(text) : Double.parseDouble(text))
            .toArray();
    boolean uniform = name.equals("uniform");
    Distribution distribution =
        uniform ? Distribution.uniform(p1, p2) : Distribution.normal(p1, p2);
    double tolerance = uniform ? 0 : p2 * (single ? 4e-6 : 1e-12);

    // A short draw takes the scalar rounds, and a long one the vector rounds.
    for (int count : new int[] {expected.length, 2000}) {
      double[] actual = Draws.values(distribution, dtype, Seed.of(a, b), offset, count);
      assertThat(Arrays.copyOf(actual, expected.length))
          .containsExactly(expected, within(tolerance));
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {0, (1L << 32) - 3000, (1L << 32) + 5, (1L << 61) - 50_001})
  void wordsAreCommonsRngsPhilox(long firstBlock) {
    int count = 200_000;
    assertThat(Draws.words(SEED, 4 * firstBlock, count))
        .isEqualTo(referenceWords(firstBlock, count));
  }

  @ParameterizedTest
  @CsvSource({
    "-8, 8, 1",
    "7, 8, 1",
    "0, 4294967296, 1",
    "-5, 1000, 2",
    "0, 4294967295, 2",
    "0, 4294967297, 4",
    "-1, 9223372036854775807, 4",
    "-9223372036854775808, 9223372036854775807, 4"
  })
  void integersScaleTheirWordsExactlyUpToTheLastIndex(long min, long max, int wordsEach) {
    int count = 1000;
    BigInteger range = BigInteger.valueOf(max).subtract(BigInteger.valueOf(min));
    Draws.Kind kind = new Draws.Kind(Distribution.integers(min, max), DType.INT64);
    for (long offset : new long[] {0, Long.MAX_VALUE - 3 - count}) {
      long[] words = referenceWords(offset / 4 * wordsEach, count * wordsEach);
      long[] expected = new long[count];
      for (int i = 0; i < count; i++) {
        BigInteger fraction = BigInteger.ZERO;
        for (int j = 0; j < wordsEach; j++) {
          fraction = fraction.shiftLeft(32).add(BigInteger.valueOf(words[i * wordsEach + j]));
        }
        expected[i] = min + fraction.multiply(range).shiftRight(32 * wordsEach).longValue();
      }
      assertThat(Draws.bits(kind, SEED, offset, count)).isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"FLOAT32", "FLOAT64", "INT32", "INT64", "BOOL"})
  void bernoulliComparesEachWordWithTheThreshold(DType dtype) {
    double[] expected =
        Arrays.stream(referenceWords(0, 5000))
            .mapToDouble(word -> word < 3865470566L ? 1 : 0)
            .toArray();
    assertThat(Draws.values(Distribution.bernoulli(0.9), dtype, SEED, 0, 5000)).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 9, 500_000})
  void permutationIsFisherYatesWithRejection(int n) {
    long[] words = referenceWords(0, n + 1000);
    int[] expected = IntStream.range(0, n).toArray();
    int next = 0;
    for (int size = n; size > 1; size--) {
      long product;
      do {
        product = words[next++] * size;
      } while (product % (1L << 32) < (1L << 32) % size);
      int last = expected[size - 1];
      expected[size - 1] = expected[(int) (product >> 32)];
      expected[(int) (product >> 32)] = last;
    }
    try (Workers workers = new Workers(2)) {
      assertThat(Generator.permutation(n, SEED, workers)).isEqualTo(expected);
    }
  }

  private static long[] referenceWords(long firstBlock, int count) {
    Philox4x32 mixer = startingAt(SEED.first(), SEED.second(), 0x3ec8f720, 0x02461e29);
    int key0 = mixer.nextInt();
    int key1 = mixer.nextInt();
    long upper = Integer.toUnsignedLong(mixer.nextInt()) | ((long) mixer.nextInt() << 32);
    Philox4x32 stream = startingAt(firstBlock, upper, key0, key1);
    return LongStream.generate(() -> Integer.toUnsignedLong(stream.nextInt()))
        .limit(count)
        .toArray();
  }

  /** Commons RNG steps its counter before each block, so it is given the one before. */
  private static Philox4x32 startingAt(long lower, long upper, int key0, int key1) {
    long low = lower - 1;
    long high = lower == 0 ? upper - 1 : upper;
    return new Philox4x32(
        new int[] {key0, key1, (int) low, (int) (low >>> 32), (int) high, (int) (high >>> 32)});
  }
}

package org.isotensor.tck.internal.random;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.isotensor.DType;
import org.isotensor.random.Seed;

/** Choices from one row, written from docs/random.md. For one thread. */
final class ReferenceChoices {
  private final ReferenceStreams streams;

  ReferenceChoices(Seed seed) {
    streams = new ReferenceStreams(seed);
  }

  static double[] weightsOfLogits(double[] row, Precision in) {
    double top = DoubleStream.of(row).max().orElseThrow();
    return DoubleStream.of(row).map(x -> in.exp(in.round(x - top))).toArray();
  }

  static double[] weightsOf(double[] row) {
    double top = DoubleStream.of(row).max().orElseThrow();
    return DoubleStream.of(row).map(x -> x == 0 ? 0 : Math.max(x / top, 1e-300)).toArray();
  }

  /** Returns {@code count} elements of the result, from its element {@code first} on. */
  long[] withReplacement(double[] weights, long first, int count) {
    double[] sums = weights.clone();
    for (int j = 1; j < sums.length; j++) {
      sums[j] += sums[j - 1];
    }
    long[] chosen = new long[count];
    for (int n = 0; n < count; n++) {
      double fraction = (double) (streams.word(1, first + n) >> 11) * 0x1p-21;
      double target =
          ((double) streams.word(0, first + n) + fraction) * 0x1p-32 * sums[sums.length - 1];
      while (sums[(int) chosen[n]] <= target) {
        chosen[n]++;
      }
    }
    return chosen;
  }

  /** Returns the first places of the row with this number. */
  long[] withoutReplacement(double[] weights, long row, int count) {
    double[] scores = new double[weights.length];
    Arrays.setAll(
        scores,
        j ->
            weights[j]
                / -Precision.DOUBLE.log(streams.v(DType.FLOAT64, 0, row * weights.length + j)));
    return IntStream.range(0, scores.length)
        .boxed()
        .sorted(Comparator.comparingDouble(j -> -scores[j]))
        .limit(count)
        .mapToLong(j -> j)
        .toArray();
  }
}

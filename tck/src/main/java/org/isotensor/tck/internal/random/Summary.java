package org.isotensor.tck.internal.random;

import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.LongStream;
import org.apache.commons.statistics.descriptive.Max;
import org.apache.commons.statistics.descriptive.Min;
import org.apache.commons.statistics.descriptive.Sum;
import org.isotensor.DType;
import org.isotensor.tck.internal.Elements;

/** The statistics of a sample. Equal samples give equal summaries, to the last bit. */
record Summary(Moments moments, double min, double max, List<Long> histogram, String digest) {
  private static final Map<List<Object>, Summary> OF_REFERENCE = new ConcurrentHashMap<>();

  /** The mean, the mean magnitude, and the central moments of order 2 to 4. */
  record Moments(double mean, double magnitude, double variance, double third, double fourth) {
    static Moments of(double[] values) {
      double mean = mean(values, x -> x);
      return new Moments(
          mean,
          mean(values, Math::abs),
          mean(values, x -> square(x - mean)),
          mean(values, x -> square(x - mean) * (x - mean)),
          mean(values, x -> square(square(x - mean))));
    }

    private static double mean(double[] values, DoubleUnaryOperator term) {
      Sum sum = Sum.create();
      for (double value : values) {
        sum.accept(term.applyAsDouble(value));
      }
      return sum.getAsDouble() / values.length;
    }

    private static double square(double x) {
      return x * x;
    }
  }

  /** Returns the summary of the reference's sample, which is computed once for all engines. */
  static Summary ofReference(Law law, DType dtype) {
    return OF_REFERENCE.computeIfAbsent(
        List.of(law.name(), dtype), key -> of(law, referenceSample(law, dtype).toDoubles()));
  }

  static Elements referenceSample(Law law, DType dtype) {
    return Reference.values(law.distribution(), dtype, Law.SEED, (int) Law.SHAPE.size());
  }

  static Summary of(Law law, double[] values) {
    return new Summary(
        Moments.of(values),
        Min.of(values).getAsDouble(),
        Max.of(values).getAsDouble(),
        LongStream.of(law.histogram(values)).boxed().toList(),
        digestOf(values));
  }

  static String digestOf(double[] values) {
    ByteBuffer bytes = ByteBuffer.allocate(values.length * Double.BYTES);
    bytes.asDoubleBuffer().put(values);
    return HexFormat.of().formatHex(ReferenceSeeds.sha256(bytes.array()));
  }
}

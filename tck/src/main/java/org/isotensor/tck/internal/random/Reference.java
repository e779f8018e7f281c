package org.isotensor.tck.internal.random;

import java.math.BigInteger;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import org.isotensor.DType;
import org.isotensor.random.Distribution;
import org.isotensor.random.Seed;
import org.isotensor.tck.internal.Elements;
import org.isotensor.tck.internal.Samples;

/**
 * The random stream, one element at a time. It is written from docs/random.md alone and shares no
 * code with the generator, so it checks that page as much as it checks an engine.
 */
public final class Reference {
  private Reference() {}

  /** Returns the first elements of a stream. */
  public static Elements values(Distribution distribution, DType dtype, Seed seed, int count) {
    return Elements.ofBits(dtype, count, stream(distribution, dtype, seed)::applyAsLong);
  }

  /** Returns each element's {@link Elements bits} by its index. For one thread. */
  static LongUnaryOperator stream(Distribution distribution, DType dtype, Seed seed) {
    if (Samples.isNarrow(dtype)) {
      return stream(distribution, Samples.widened(dtype), seed)
          .andThen(ReferenceNarrowing.of(distribution, dtype)::bits);
    }
    ReferenceWords words = new ReferenceWords(seed);
    if (distribution instanceof Distribution.Uniform uniform) {
      return i -> Elements.bitsOf(dtype, uniform(uniform, dtype, words.unit(dtype, i)));
    } else if (distribution instanceof Distribution.Normal normal) {
      return i -> Elements.bitsOf(dtype, normal(normal, dtype, words, i));
    } else if (distribution instanceof Distribution.TruncatedNormal truncated) {
      ReferenceTruncation quantile = new ReferenceTruncation(truncated, dtype);
      return i -> Elements.bitsOf(dtype, quantile.at(words.unit(dtype, i)));
    } else if (distribution instanceof Distribution.Bernoulli bernoulli) {
      long threshold = Math.round(bernoulli.p() * 0x1p32);
      return i -> Elements.bitsOf(dtype, words.word(i, 1, 0) < threshold ? 1 : 0);
    } else if (distribution instanceof Distribution.Parametric parametric) {
      return new ReferenceSamplers(seed, dtype).stream(parametric);
    }
    return integers((Distribution.Integers) distribution, words);
  }

  static int[] permutation(int n, Seed seed) {
    ReferenceWords words = new ReferenceWords(seed);
    int[] entries = IntStream.range(0, n).toArray();
    long next = 0;
    for (int last = n - 1; last >= 1; last--) {
      long p;
      do {
        p = words.word(next++, 1, 0) * (last + 1);
      } while ((p & 0xffffffffL) < (1L << 32) % (last + 1));
      int other = (int) (p >>> 32);
      int moved = entries[last];
      entries[last] = entries[other];
      entries[other] = moved;
    }
    return entries;
  }

  private static double uniform(Distribution.Uniform uniform, DType dtype, double u) {
    Precision in = Precision.of(dtype);
    double min = in.round(uniform.min());
    double max = in.round(uniform.max());
    double value = in.scale(u, max - min, min);
    if (min < max && value >= max) {
      return dtype == DType.FLOAT32 ? Math.nextDown((float) max) : Math.nextDown(max);
    }
    return value;
  }

  private static double normal(
      Distribution.Normal normal, DType dtype, ReferenceWords words, long i) {
    return Precision.of(dtype)
        .scale(standardNormal(dtype, words, i), normal.stddev(), normal.mean());
  }

  static double standardNormal(DType dtype, ReferenceWords words, long i) {
    Precision in = Precision.of(dtype);
    double u0 = words.unit(dtype, i & ~1L);
    double u1 = words.unit(dtype, i | 1);
    double epsilon = dtype == DType.FLOAT32 ? 1e-7f : 0x1p-53;
    double r = in.round(Math.sqrt(in.minusTwoLog(Math.max(u0, epsilon))));
    // Exact in either dtype, since u1 is a multiple of its step.
    double turns =
        i % 2 == 0 ? 0.25 - Math.abs(Math.abs(u1 - 0.75) - 0.5) : Math.abs(u1 - 0.5) - 0.25;
    return in.round(r * in.sine(turns));
  }

  private static LongUnaryOperator integers(Distribution.Integers integers, ReferenceWords words) {
    BigInteger n = BigInteger.valueOf(integers.max()).subtract(BigInteger.valueOf(integers.min()));
    int width = n.compareTo(BigInteger.ONE.shiftLeft(32)) > 0 ? 4 : n.bitCount() == 1 ? 1 : 2;
    return i -> {
      BigInteger x = BigInteger.ZERO;
      for (int part = 0; part < width; part++) {
        x = x.shiftLeft(32).add(BigInteger.valueOf(words.word(i, width, part)));
      }
      return integers.min() + x.multiply(n).shiftRight(32 * width).longValue();
    };
  }
}

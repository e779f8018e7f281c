package org.isotensor.tck.internal.random;

import static org.isotensor.DType.FLOAT64;
import static org.isotensor.tck.internal.random.Precision.DOUBLE;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.isotensor.random.Family;

/** Poisson, binomial and geometric counts, written from docs/random.md. For one thread. */
final class ReferenceCounts {
  private static final double[] O =
      IntStream.rangeClosed(1, 8).mapToDouble(j -> 1.0 / (2 * j + 1)).toArray();
  private static final double[] R = {1.0 / 12, -1.0 / 360, 1.0 / 1260, -1.0 / 1680, 1.0 / 1188};

  private final Family family;
  private final ReferenceStreams streams;
  private final double first;
  private final boolean isMirrored;
  private final double mean;
  private final double variance;
  private final double base;
  private final double slope;

  ReferenceCounts(Family family, List<Double> parameters, ReferenceStreams streams) {
    this.family = family;
    this.streams = streams;
    first = parameters.get(0);
    isMirrored = family == Family.BINOMIAL && parameters.get(1) > 0.5;
    if (family == Family.BINOMIAL) {
      double p = isMirrored ? 1 - parameters.get(1) : parameters.get(1);
      mean = first * p;
      variance = mean * (1 - p);
      slope = -(p / (1 - p));
      base = (first + 1) * -slope;
    } else if (family == Family.POISSON) {
      mean = first;
      variance = first;
      base = first;
      slope = 0;
    } else {
      mean = Double.NaN;
      variance = (1 - first) / (first * first);
      base = 0;
      slope = 1 - first;
    }
  }

  long at(long i) {
    if (family != Family.GEOMETRIC) {
      double k = variance <= 1024 ? search(i) : reject(i);
      return (long) (isMirrored ? first - k : k);
    }
    if (variance <= 1024) {
      return (long) search(i) + 1;
    }
    double s = first / (2 - first);
    double scale = 1 / (2 * (s + excess(s)));
    return (long) (Math.floor(-DOUBLE.log(streams.v(FLOAT64, 2, i)) * scale) + 1);
  }

  private double search(long i) {
    double target = ((double) (streams.half(0, i) * 65536 + streams.half(1, i)) + 0.5) * 0x1p-32;
    double c = family == Family.GEOMETRIC ? 0 : Math.floor(mean);
    double sum = family == Family.GEOMETRIC ? first : DOUBLE.exp(logMass(c));
    if (sum > target) {
      return c;
    }
    double above = sum;
    double below = sum;
    for (int distance = 1; ; distance++) {
      double k = c + distance;
      above *= (base + slope * k) / k;
      sum += above;
      if (sum > target) {
        return k;
      }
      k = c - distance + 1;
      if (k > 0) {
        below *= k / (base + slope * k);
        sum += below;
        if (sum > target) {
          return k - 1;
        }
      }
    }
  }

  private double reject(long i) {
    double sigma = Math.sqrt(variance);
    double b = 2.53 * sigma;
    double a = 0.0248 * b;
    for (long n = 2; ; n += 2) {
      double q = streams.v(FLOAT64, n, i) - 0.5;
      double v = ((double) streams.word(n + 1, i) + 0.5) * 0x1p-32;
      double r = 0.5 - Math.abs(q);
      double k = Math.floor((2 * a / r + b) * q + (mean + 0.5));
      if ((r >= 0.07 && v <= 0.92 - 2.4 / sigma)
          || (k >= 0 && DOUBLE.log(v * ((1.13 + 2 / sigma) / (a / (r * r) + b))) <= logMass(k))) {
        return k;
      }
    }
  }

  private double logMass(double k) {
    if (family == Family.POISSON) {
      return loader(k, mean);
    }
    return k > first
        ? Double.NEGATIVE_INFINITY
        : loader(first - k, first - mean) - loader(first, first) + loader(k, mean);
  }

  private static double loader(double k, double m) {
    if (k == 0) {
      return -m;
    }
    if (k < 16) {
      long factorial = LongStream.rangeClosed(1, (long) k).reduce(1, (x, y) -> x * y);
      return k * DOUBLE.log(m) - m - DOUBLE.log((double) factorial);
    }
    double s = (k - m) / (k + m);
    double r = 1 / k;
    double deviance =
        Math.abs(s) < 0.1 ? (k - m) * s + 2 * k * excess(s) : k * DOUBLE.log(k / m) + m - k;
    return -0.5 * DOUBLE.log(6.283185307179586 * k) - r * DOUBLE.polynomial(R, r * r) - deviance;
  }

  private static double excess(double s) {
    return s * (s * s) * DOUBLE.polynomial(O, s * s);
  }
}

package org.isotensor.tck.internal.random;

import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.stream.DoubleStream;
import org.isotensor.DType;
import org.isotensor.random.Distribution;
import org.isotensor.random.Family;
import org.isotensor.random.Seed;
import org.isotensor.tck.internal.Elements;

/** The continuous samplers, one element at a time, written from docs/random.md. For one thread. */
final class ReferenceSamplers {
  private static final long SECOND_DRAW = 1L << 31;

  private final ReferenceStreams streams;
  private final DType dtype;
  private final Precision in;

  /** The gamma value {@code g * exp(e)}. */
  private record Gamma(double g, double e) {}

  ReferenceSamplers(Seed seed, DType dtype) {
    this.streams = new ReferenceStreams(seed);
    this.dtype = dtype;
    this.in = Precision.of(dtype);
  }

  /** Returns each element's bits by its index. Dirichlet has a concentration for each entry. */
  LongUnaryOperator stream(Distribution.Parametric distribution) {
    Family family = distribution.family();
    List<Double> given = distribution.parameters();
    if (family.gives(DType.INT64)) {
      ReferenceCounts counts = new ReferenceCounts(family, given, streams);
      return i -> {
        long count = counts.at(i);
        return dtype.isInteger()
            ? count
            : Elements.bitsOf(dtype, dtype == DType.FLOAT32 ? (float) count : (double) count);
      };
    }
    double[] p = given.stream().mapToDouble(in::round).toArray();
    return i -> Elements.bitsOf(dtype, value(family, p, i));
  }

  private double value(Family family, double[] p, long i) {
    return switch (family) {
      case EXPONENTIAL -> finite(in.product(-in.log(v(0, i)), p[0]));
      case LOG_NORMAL -> positive(in.exp(in.scale(z(0, i), p[1], p[0])), in.huge());
      case GAMMA -> gamma(p[0], p[1], i);
      case CHI_SQUARED -> gamma(0.5 * p[0], 2, i);
      case STUDENT_T -> studentT(0.5 * p[0], i);
      case BETA -> beta(p[0], p[1], i);
      case DIRICHLET -> dirichlet(p, i - i % p.length)[(int) (i % p.length)];
      default -> finite(in.scale(unscaled(family, v(0, i)), p[1], p[0]));
    };
  }

  /** Sums and differences here are exact in either dtype, since v is a multiple of its step. */
  private double unscaled(Family family, double v) {
    return switch (family) {
      case GUMBEL -> -in.log(-in.log(v));
      case LAPLACE -> Math.signum(2 * v - 1) * -in.log(1 - Math.abs(2 * v - 1));
      case LOGISTIC -> -in.log(in.round((1 - v) / v));
      case CAUCHY -> in.round(in.sine(0.5 * v - 0.25) / in.sine(0.25 - Math.abs(0.5 * v - 0.25)));
      default -> throw new IllegalArgumentException(family + " has no location");
    };
  }

  private Gamma standard(double a, long s, long i) {
    double e = a < 1 ? in.round(in.log(v(s, i)) / a) : 0;
    double d = in.round((a < 1 ? in.round(a + 1) : a) - in.round(1.0 / 3));
    for (long n = s + 1; ; n += 2) {
      double t = in.round(z(n, i) / in.round(Math.sqrt(in.product(9, d))));
      double w = in.round(1 + t);
      double v = v(n + 1, i);
      double square = in.product(t, t);
      if (in.product(Math.min(w, 1), v) > in.product(0.75, d, square, square)
          || passesExactTest(w, v, d)) {
        return new Gamma(in.product(w, w, w, d), e);
      }
    }
  }

  private static boolean passesExactTest(double w, double v, double d) {
    Precision wide = Precision.DOUBLE;
    double t = w - 1;
    return w > 0 && wide.log(1 - v) < 3 * d * (wide.log(w) - t * ((t / 3 - 0.5) * t + 1));
  }

  private double gamma(double shape, double scale, long i) {
    Gamma x = standard(shape, 0, i);
    double h = in.exp(0.5 * x.e);
    return positive(in.product(x.g, h, scale, h), in.huge());
  }

  private double studentT(double a, long i) {
    Gamma x = standard(a, 0, i);
    double h = Math.min(in.exp(-0.25 * x.e), in.huge());
    return finite(in.product(z(SECOND_DRAW, i), in.round(Math.sqrt(in.round(a / x.g))), h, h));
  }

  private double beta(double a, double b, long i) {
    double[] x = relative(standard(a, 0, i), standard(b, SECOND_DRAW, i));
    double belowOne = dtype == DType.FLOAT32 ? Math.nextDown(1f) : Math.nextDown(1.0);
    return positive(in.round(x[0] / in.round(x[0] + x[1])), belowOne);
  }

  private double[] dirichlet(double[] concentrations, long first) {
    Gamma[] row = new Gamma[concentrations.length];
    for (int j = 0; j < row.length; j++) {
      row[j] = standard(concentrations[j], 0, first + j);
    }
    double[] x = relative(row);
    double sum = DoubleStream.of(x).reduce(0, Double::sum);
    for (int j = 0; j < x.length; j++) {
      x[j] = positive(in.round(x[j] / sum), 1);
    }
    return x;
  }

  private double[] relative(Gamma... all) {
    double top = Double.NEGATIVE_INFINITY;
    for (Gamma each : all) {
      top = Math.max(top, each.e);
    }
    double[] x = new double[all.length];
    for (int j = 0; j < x.length; j++) {
      x[j] = in.product(all[j].g, in.exp(in.round(all[j].e - top)));
    }
    return x;
  }

  private double v(long stream, long i) {
    return streams.v(dtype, stream, i);
  }

  private double z(long stream, long i) {
    return streams.z(dtype, stream, i);
  }

  private double finite(double x) {
    return Math.min(Math.max(x, -in.huge()), in.huge());
  }

  private double positive(double x, double most) {
    return Math.min(Math.max(x, in.tiny()), most);
  }
}

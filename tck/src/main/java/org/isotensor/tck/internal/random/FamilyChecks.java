package org.isotensor.tck.internal.random;

import static org.isotensor.DType.FLOAT32;
import static org.isotensor.DType.FLOAT64;
import static org.isotensor.DType.INT32;
import static org.isotensor.DType.INT64;
import static org.isotensor.tck.internal.random.StreamChecks.SEED;
import static org.isotensor.tck.internal.random.StreamChecks.block;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.random.Distribution;
import org.isotensor.random.Seed;
import org.isotensor.tck.internal.Check;
import org.isotensor.tck.internal.Context;
import org.isotensor.tck.internal.Elements;
import org.isotensor.tck.internal.Expect;

/** The distributions of section 22, with numbers as their parameters. */
final class FamilyChecks {
  static final List<DType> DTYPES_OF_STATISTICS = List.of(FLOAT32, FLOAT64, INT64);

  private static final List<DType> NUMBERS = List.of(FLOAT32, FLOAT64, INT32, INT64);

  /** The chance that one test of fit rejects a perfect sampler. There are 60 such tests. */
  private static final double FALSE_ALARM = 1e-6;

  private static final int QUANTILES = 50;

  private FamilyChecks() {}

  static List<Check> all() {
    return Stream.of(
            Check.each("22.1", "the reference's bits", NUMBERS, FamilyChecks::bits),
            Check.each("22.1", "shards", NUMBERS, FamilyChecks::shards),
            List.of(
                Check.of("22.1", "threads do not matter", FamilyChecks::threads),
                Check.of("22.2", "the least and the greatest uniform", FamilyChecks::extremeWords)),
            Check.each(
                "22.2",
                "support, fit and identical statistics",
                DTYPES_OF_STATISTICS,
                FamilyChecks::statistics))
        .flatMap(List::stream)
        .toList();
  }

  /**
   * Returns the specimens, and the ends of the parameters' ranges, which no theory here reaches.
   */
  private static List<Distribution.Parametric> distributions(DType dtype) {
    Stream<Distribution> ends =
        Stream.of(
            Distribution.exponential(0),
            Distribution.exponential(1),
            Distribution.exponential(3e38),
            Distribution.gamma(1e-30, 1e30),
            Distribution.gamma(1e30, 1e30),
            Distribution.beta(1e-30, 1e-30),
            Distribution.beta(1e30, 1e-30),
            Distribution.dirichlet(1e-30, 1, 1e30),
            Distribution.studentT(1e-30),
            Distribution.studentT(1e30),
            Distribution.poisson(Double.MIN_VALUE),
            Distribution.poisson(1e15),
            Distribution.binomial(1_000_000_000_000_000L, 0.5),
            Distribution.binomial(1_000_000_000_000_000L, 1 - 1e-13),
            Distribution.geometric(1e-15));
    return Stream.concat(
            Specimen.all().stream().map(Specimen::distribution),
            ends.filter(unused -> dtype != INT32).map(Distribution.Parametric.class::cast))
        .filter(each -> each.family().gives(dtype))
        .toList();
  }

  private static void bits(Context c, DType dtype) {
    for (Distribution distribution : distributions(dtype)) {
      // Counts come from a table only in the last.
      for (Shape shape : List.of(Shape.of(0, 3), Shape.of(21, 3), Shape.of(2, 20, 3))) {
        Tensor drawn = c.backend().random(distribution, shape, dtype, SEED);
        StreamChecks.requireStream(c, distribution, dtype, shape, SEED, drawn);
      }
    }
  }

  private static void shards(Context c, DType dtype) {
    Shape whole = Shape.of(Long.MAX_VALUE / 3, 3);
    for (Distribution distribution : distributions(dtype)) {
      for (StreamChecks.Block part :
          List.of(block(whole, 5, 1, 70, 2), block(whole, Long.MAX_VALUE / 3 - 9, 0, 9, 3))) {
        StreamChecks.requireBlock(c, c.expect("random"), distribution, dtype, part);
      }
    }
  }

  private static void threads(Context c) {
    Backend one = c.open(options -> options.withThreads(1));
    Backend three = c.open(options -> options.withThreads(3));
    Shape shape = Shape.of(5, 9_000);
    for (Distribution distribution :
        List.of(
            Distribution.beta(0.5, 2), Distribution.dirichlet(0.7), Distribution.poisson(2000))) {
      StreamChecks.expectDraw(c, distribution, FLOAT32, SEED)
          .with("3 threads against 1")
          .tensor(
              Elements.of(one.random(distribution, shape, FLOAT32, SEED)),
              shape,
              three.random(distribution, shape, FLOAT32, SEED));
    }
  }

  private static void extremeWords(Context c) {
    Shape shape = Shape.of(3);
    for (Seed seed : BoundsChecks.EXTREME_SEEDS) {
      for (Specimen specimen : Specimen.in(FLOAT32)) {
        Tensor drawn = c.backend().random(specimen.distribution(), shape, FLOAT32, seed);
        requireSupport(
            StreamChecks.expectDraw(c, specimen.distribution(), FLOAT32, seed),
            specimen,
            drawn.toDoubleArray());
        StreamChecks.requireStream(c, specimen.distribution(), FLOAT32, shape, seed, drawn);
      }
    }
  }

  private static void statistics(Context c, DType dtype) {
    Map<String, Fingerprint> known = Fingerprint.known();
    for (Specimen specimen : Specimen.in(dtype)) {
      Expect expect = StreamChecks.expectDraw(c, specimen.distribution(), dtype, Specimen.SEED);
      double[] values;
      try (Tensor drawn =
          c.backend().random(specimen.distribution(), Specimen.SHAPE, dtype, Specimen.SEED)) {
        values = Elements.of(drawn).toDoubles();
      }
      requireSupport(expect, specimen, values);
      requireFit(expect, specimen, specimen.hasRows() ? firstOfRows(expect, values) : values);
      expect.equal("statistics", known.get(specimen.label(dtype)), Fingerprint.of(values));
    }
  }

  private static void requireSupport(Expect expect, Specimen specimen, double[] values) {
    expect.each(
        values.length,
        i -> specimen.isInSupport().test(values[i]),
        i -> "a value in the support",
        i -> values[i]);
  }

  private static double[] firstOfRows(Expect expect, double[] values) {
    int rows = values.length / 3;
    double[] sums = new double[rows];
    Arrays.setAll(sums, row -> values[3 * row] + values[3 * row + 1] + values[3 * row + 2]);
    expect.each(rows, row -> Math.abs(sums[row] - 1) < 1e-6, row -> "a sum of 1", row -> sums[row]);
    return IntStream.range(0, rows).mapToDouble(row -> values[3 * row]).toArray();
  }

  /**
   * Compares the distribution functions at the sample's quantiles. The bound is that of Dvoretzky,
   * Kiefer and Wolfowitz, which holds for counts too.
   */
  private static void requireFit(Expect expect, Specimen specimen, double[] values) {
    double[] sorted = values.clone();
    Arrays.sort(sorted);
    int n = sorted.length;
    double bound = Math.sqrt(Math.log(2 / FALSE_ALARM) / (2.0 * n));
    int atMost = 0;
    for (int quantile = 0; quantile < QUANTILES; quantile++) {
      double x = sorted[quantile * n / QUANTILES];
      while (atMost < n && sorted[atMost] <= x) {
        atMost++;
      }
      // The greatest value also stands for all that the dtype cannot reach.
      if (atMost < n) {
        expect.near(
            "the share up to " + x, specimen.cdf().applyAsDouble(x), (double) atMost / n, bound);
      }
    }
  }
}

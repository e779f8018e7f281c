package org.isotensor.tck.internal.random;

import static org.isotensor.DType.FLOAT32;
import static org.isotensor.tck.internal.Samples.FLOATS;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.statistics.descriptive.Mean;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.apache.commons.statistics.inference.BinomialTest;
import org.apache.commons.statistics.inference.ChiSquareTest;
import org.apache.commons.statistics.inference.KolmogorovSmirnovTest;
import org.isotensor.Backend;
import org.isotensor.BackendException;
import org.isotensor.DType;
import org.isotensor.Region;
import org.isotensor.Sampler;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.random.Distribution;
import org.isotensor.random.Seed;
import org.isotensor.tck.internal.Check;
import org.isotensor.tck.internal.Context;
import org.isotensor.tck.internal.Elements;
import org.isotensor.tck.internal.Expect;
import org.isotensor.tck.internal.Feature;
import org.isotensor.tck.internal.Handle;
import org.isotensor.tck.internal.Threads;

/** An engine's own generator, whose values the kit cannot know and so tests statistically. */
final class SamplerChecks {
  /** The chance that one test rejects a perfect generator. There are 42 such tests. */
  private static final double FALSE_ALARM = 1e-6;

  private static final NormalDistribution STANDARD = NormalDistribution.of(0, 1);
  private static final List<Distribution> STANDARD_FORMS =
      List.of(Distribution.uniform(0, 1), Distribution.normal(0, 1));

  private SamplerChecks() {}

  static List<Check> all() {
    List<Check> checks = new ArrayList<>();
    Stream.of(
            Check.each(
                "3.11",
                "fit of " + Law.UNIFORM.name(),
                FLOATS,
                (c, dtype) -> continuousFit(c, Law.UNIFORM, dtype, 2, 100.0 / 12, 1.8)),
            Check.each(
                "3.11",
                "fit of " + Law.NORMAL.name(),
                FLOATS,
                (c, dtype) -> continuousFit(c, Law.NORMAL, dtype, 1.5, 0.0625, 3)),
            Check.each(
                "3.11", "fit of " + Law.BERNOULLI.name(), FLOATS, SamplerChecks::bernoulliFit),
            Check.each(
                "3.11", "related seeds are uncorrelated", FLOATS, SamplerChecks::relatedSeeds),
            Check.each(
                "3.12",
                "values stay within their bounds",
                FLOATS,
                (c, dtype) -> BoundsChecks.bounds(c, open(c), dtype)),
            Check.each(
                "3.13",
                "every bit of a seed counts, and 0 is ordinary",
                FLOATS,
                SamplerChecks::everyBitCounts),
            Check.each(
                "3.13",
                "a seed repeats, on other engines and threads too",
                FLOATS,
                SamplerChecks::repeatability))
        .flatMap(List::stream)
        .forEach(check -> checks.add(check.needs(Feature.SAMPLER)));
    checks.add(
        Check.of(
            "3.14", "the sampler serves three distributions, or is refused", SamplerChecks::reach));
    return checks;
  }

  private static Backend open(Context c) {
    return c.open(options -> options.withSampler(Sampler.ENGINE));
  }

  private static Expect expectFit(Context c, Law law, DType dtype) {
    return StreamChecks.expectDraw(c, law.distribution(), dtype, Law.SEED).shape(Law.SHAPE);
  }

  private static void continuousFit(
      Context c, Law law, DType dtype, double mean, double variance, double kurtosis) {
    double[] values = law.draw(open(c), dtype);
    int n = values.length;
    Expect expect = expectFit(c, law, dtype);
    Summary.Moments moments = Summary.Moments.of(values);
    requireScore(expect, "mean", mean, moments.mean(), Math.sqrt(variance / n));
    requireScore(
        expect, "variance", variance, moments.variance(), variance * Math.sqrt((kurtosis - 1) / n));
    requireSerialIndependence(expect, values);
    double[] expectedCounts =
        IntStream.range(0, law.bins()).mapToDouble(bin -> n * law.probability(bin)).toArray();
    requirePlausible(
        expect,
        "chi-square",
        ChiSquareTest.withDefaults().test(expectedCounts, law.histogram(values)).getPValue());
    requirePlausible(
        expect,
        "Kolmogorov-Smirnov",
        KolmogorovSmirnovTest.withDefaults().test(values, law.cdf()).getPValue());
  }

  private static void bernoulliFit(Context c, DType dtype) {
    double[] values = Law.BERNOULLI.draw(open(c), dtype);
    Expect expect = expectFit(c, Law.BERNOULLI, dtype);
    int ones = (int) Law.BERNOULLI.histogram(values)[1];
    requirePlausible(
        expect.with(ones + " ones"),
        "binomial",
        BinomialTest.withDefaults()
            .test(values.length, ones, Law.BERNOULLI.probability(1))
            .getPValue());
    requireSerialIndependence(expect, values);
  }

  private static void requireSerialIndependence(Expect expect, double[] values) {
    int n = values.length;
    // Neighbours, and the two halves: a generator that restarts on each thread repeats itself.
    for (int lag : new int[] {1, n / 2}) {
      requireUncorrelated(
          expect,
          "correlation at lag " + lag,
          Arrays.copyOf(values, n - lag),
          Arrays.copyOfRange(values, lag, n));
    }
  }

  private static void relatedSeeds(Context c, DType dtype) {
    Backend k = open(c);
    Shape shape = Shape.of(100_000);
    Seed seed = Seed.of(1);
    for (Distribution distribution : STANDARD_FORMS) {
      double[] values = k.random(distribution, shape, dtype, seed).toDoubleArray();
      for (Seed related : List.of(Seed.of(2), Seed.of(1, 1), seed.fold(0))) {
        requireUncorrelated(
            StreamChecks.expectDraw(c, distribution, dtype, seed).shape(shape),
            "correlation with seed " + related,
            values,
            k.random(distribution, shape, dtype, related).toDoubleArray());
      }
    }
  }

  private static void requireUncorrelated(Expect expect, String what, double[] x, double[] y) {
    double meanX = Mean.of(x).getAsDouble();
    double meanY = Mean.of(y).getAsDouble();
    double xy = 0;
    double xx = 0;
    double yy = 0;
    for (int i = 0; i < x.length; i++) {
      xy += (x[i] - meanX) * (y[i] - meanY);
      xx += (x[i] - meanX) * (x[i] - meanX);
      yy += (y[i] - meanY) * (y[i] - meanY);
    }
    requireScore(expect, what, 0, xy / Math.sqrt(xx * yy), 1 / Math.sqrt(x.length));
  }

  private static void requireScore(
      Expect expect, String what, double expected, double actual, double standardError) {
    expect.near(
        what,
        expected,
        actual,
        standardError * STANDARD.inverseSurvivalProbability(FALSE_ALARM / 2));
  }

  private static void requirePlausible(Expect expect, String test, double p) {
    expect.that(
        p >= FALSE_ALARM,
        "%s test: expected a p-value of at least %s, actual %s",
        test,
        FALSE_ALARM,
        p);
  }

  private static void everyBitCounts(Context c, DType dtype) {
    Backend k = open(c);
    STANDARD_FORMS.forEach(distribution -> SeedChecks.everyBitCounts(c, k, distribution, dtype));
  }

  private static void repeatability(Context c, DType dtype) {
    Shape shape = Shape.of(33, 31);
    Backend first = open(c);
    List<Backend> engines = List.of(first, open(c));
    for (Distribution distribution :
        List.of(
            Distribution.uniform(0, 1), Distribution.normal(0, 1), Distribution.bernoulli(0.5))) {
      List<Elements> alone =
          IntStream.range(0, Threads.COUNT)
              .mapToObj(
                  seed -> Elements.of(first.random(distribution, shape, dtype, Seed.of(seed))))
              .toList();
      Threads.run(
          c.expect("random"),
          Threads.COUNT,
          thread -> {
            Seed seed = Seed.of(thread);
            for (int round = 0; round < 12; round++) {
              try (Tensor drawn = engines.get(round % 2).random(distribution, shape, dtype, seed)) {
                StreamChecks.expectDraw(c, distribution, dtype, seed)
                    .with("while other threads draw")
                    .tensor(alone.get(thread), shape, drawn);
              }
            }
          });
    }
  }

  private static void reach(Context c) {
    if (c.engine().sampler().isEmpty()) {
      c.expect("open with Sampler.ENGINE")
          .refused(BackendException.class, () -> open(c), "sampler");
      return;
    }
    Backend k = open(c);
    Shape shape = Shape.of(4, 6);
    Seed seed = Seed.of(5);
    Distribution uniform = Distribution.uniform(0, 1);
    try (Handle own =
        new Handle(
            c.engine(),
            c.engine().sampler().orElseThrow().uniform(FLOAT32, shape, seed),
            FLOAT32,
            shape)) {
      StreamChecks.expectDraw(c, uniform, FLOAT32, seed)
          .with("against EngineSampler.uniform")
          .tensor(own.read(), shape, k.random(uniform, shape, FLOAT32, seed));
    }
    Distribution truncated = Distribution.truncatedNormal(0, 1);
    StreamChecks.requireStream(
        c, truncated, FLOAT32, shape, seed, k.random(truncated, shape, FLOAT32, seed));
    Region half = Region.of(new long[2], new long[] {2, 6});
    c.expect("random")
        .with(half)
        .refused(
            IllegalArgumentException.class,
            () -> k.random(uniform, shape, FLOAT32, seed, half),
            "region");
  }
}

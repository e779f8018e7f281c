package org.isotensor.tck.internal.random;

import static org.isotensor.tck.internal.Samples.NARROW;
import static org.isotensor.tck.internal.Samples.NARROW_FLOATS;
import static org.isotensor.tck.internal.Samples.widened;
import static org.isotensor.tck.internal.random.StreamChecks.SEED;
import static org.isotensor.tck.internal.random.StreamChecks.expectDraw;

import java.util.List;
import java.util.stream.Stream;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Sampler;
import org.isotensor.Shape;
import org.isotensor.random.Distribution;
import org.isotensor.tck.internal.Check;
import org.isotensor.tck.internal.Context;
import org.isotensor.tck.internal.Elements;
import org.isotensor.tck.internal.Feature;

/** Rule 27.7: random values in the narrow dtypes. */
final class NarrowDrawChecks {
  private static final String RULE = "27.7";

  /** More than one tile of the host, in rows for Dirichlet. */
  private static final Shape SHAPE = Shape.of(3001, 3);

  private NarrowDrawChecks() {}

  static List<Check> all() {
    return Stream.of(
            Check.each(
                RULE, "the wide stream, limited and rounded", NARROW, NarrowDrawChecks::stream),
            Check.each(
                RULE, "what the dtype cannot hold is refused", NARROW, NarrowDrawChecks::refusals),
            Check.each(
                    RULE,
                    "the engine's own values, limited and rounded",
                    NARROW_FLOATS,
                    NarrowDrawChecks::sampler)
                .stream()
                .map(check -> check.needs(Feature.SAMPLER))
                .toList())
        .flatMap(List::stream)
        .toList();
  }

  /** Returns distributions whose values a bare rounding would often take out of their bounds. */
  private static List<Distribution> distributions(DType dtype) {
    if (dtype.isInteger()) {
      int least = dtype == DType.INT8 ? -128 : 0;
      return List.of(
          Distribution.bernoulli(0.9),
          Distribution.integers(3, 10),
          Distribution.integers(least, least + 256),
          Distribution.poisson(least + 250),
          Distribution.binomial(100, 0.3),
          Distribution.geometric(0.01));
    }
    return List.of(
        Distribution.bernoulli(0.9),
        Distribution.uniform(0, 1),
        Distribution.uniform(-0.7, -0.6),
        Distribution.uniform(1000, 1000.1),
        Distribution.normal(0.1, 0.3),
        Distribution.normal(0, 1e-6),
        Distribution.truncatedNormal(0, 1, 0.3, 0.4),
        Distribution.cauchy(0, 60_000),
        Distribution.logNormal(0, 40),
        Distribution.gamma(0.01, 1),
        Distribution.beta(0.05, 0.05),
        Distribution.dirichlet(0.05, 1, 0.05),
        Distribution.poisson(3000));
  }

  private static void stream(Context c, DType dtype) {
    for (Distribution distribution : distributions(dtype)) {
      StreamChecks.requireStream(
          c,
          distribution,
          dtype,
          SHAPE,
          SEED,
          c.backend().random(distribution, SHAPE, dtype, SEED));
      StreamChecks.requireBlock(
          c,
          c.expect("random"),
          distribution,
          dtype,
          StreamChecks.block(Shape.of(1L << 40, 3), 1L << 39, 0, 5, 3));
    }
  }

  private static void sampler(Context c, DType dtype) {
    Backend k = c.open(options -> options.withSampler(Sampler.ENGINE));
    for (Distribution distribution :
        List.of(
            Distribution.uniform(0, 1), Distribution.normal(0, 1), Distribution.bernoulli(0.5))) {
      Elements wide = Elements.of(k.random(distribution, SHAPE, widened(dtype), SEED));
      ReferenceNarrowing narrowing = ReferenceNarrowing.of(distribution, dtype);
      expectDraw(c, distribution, dtype, SEED)
          .tensor(
              Elements.ofBits(dtype, wide.size(), i -> narrowing.bits(wide.bits(i))),
              SHAPE,
              k.random(distribution, SHAPE, dtype, SEED));
    }
  }

  private static void refusals(Context c, DType dtype) {
    double beyond = dtype == DType.FLOAT16 ? 65_520 : 3.4e38;
    List<Distribution> bad =
        dtype.isFloat()
            ? List.of(
                Distribution.uniform(0, beyond),
                Distribution.normal(0, beyond / 5),
                Distribution.integers(0, 5))
            : List.of(
                Distribution.integers(0, 257),
                Distribution.integers(-129, 0),
                Distribution.poisson(256));
    for (Distribution distribution : bad) {
      expectDraw(c, distribution, dtype, SEED)
          .refused(
              IllegalArgumentException.class,
              () -> c.backend().random(distribution, SHAPE, dtype, SEED),
              dtype.toString());
    }
  }
}

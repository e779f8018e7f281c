package org.isotensor.tck.internal.random;

import java.util.ArrayList;
import java.util.List;
import org.isotensor.DType;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.Check;
import org.isotensor.tck.internal.Context;
import org.isotensor.tck.internal.Elements;
import org.isotensor.tck.internal.Expect;

/** The statistics of 10^6 values, which equal the reference's rather than merely fit the theory. */
final class StatisticsChecks {
  private StatisticsChecks() {}

  static List<Check> all() {
    List<Check> checks = new ArrayList<>();
    for (Law law : Law.all()) {
      checks.addAll(
          Check.each(
              "3.8",
              "identical statistics of " + law.name(),
              law.dtypes(),
              (c, dtype) -> readBack(c, law, dtype)));
      checks.addAll(
          Check.each(
              "3.9",
              "the engine's own statistics of " + law.name(),
              law.dtypes(),
              (c, dtype) -> byKernels(c, law, dtype)));
    }
    return checks;
  }

  private static void readBack(Context c, Law law, DType dtype) {
    double[] values = law.draw(c.backend(), dtype);
    Summary expected = Summary.ofReference(law, dtype);
    Summary actual = Summary.of(law, values);
    if (!actual.equals(expected)) {
      Expect expect =
          StreamChecks.expectDraw(c, law.distribution(), dtype, Law.SEED).shape(Law.SHAPE);
      String moments =
          "mean %s and variance %s, expected %s and %s"
              .formatted(
                  actual.moments().mean(),
                  actual.moments().variance(),
                  expected.moments().mean(),
                  expected.moments().variance());
      // The first value that differs says more than two digests do.
      expect.with(moments).bits(Summary.referenceSample(law, dtype), Elements.of(dtype, values));
      expect.equal("statistics", expected, actual);
    }
  }

  private static void byKernels(Context c, Law law, DType dtype) {
    Summary expected = Summary.ofReference(law, dtype);
    Summary.Moments moments = expected.moments();
    Expect expect =
        StreamChecks.expectDraw(c, law.distribution(), dtype, Law.SEED)
            .with("reduced by the engine")
            .shape(Law.SHAPE);
    Tensor drawn = c.backend().random(law.distribution(), Law.SHAPE, dtype, Law.SEED);
    expect.near("min", expected.min(), Elements.of(drawn.min()).value(0), 0);
    expect.near("max", expected.max(), Elements.of(drawn.max()).value(0), 0);

    Tensor values = dtype.isFloat() ? drawn : drawn.cast(DType.FLOAT32);
    // For float64, the worst case of adding 10^6 terms one by one.
    double ofSum = dtype == DType.FLOAT64 ? Law.SHAPE.size() * 0x1p-53 : 1e-5;
    double ofTerms = 10 * (dtype == DType.FLOAT64 ? Math.ulp(1.0) : Math.ulp(1f));
    expect.near("mean", moments.mean(), values.mean().toDouble(), ofSum * moments.magnitude());
    expect.near(
        "variance",
        moments.variance(),
        values.sub(moments.mean()).square().mean().toDouble(),
        (ofSum + ofTerms) * moments.variance());
  }
}

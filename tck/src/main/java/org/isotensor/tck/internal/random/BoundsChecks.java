package org.isotensor.tck.internal.random;

import static org.isotensor.DType.FLOAT32;
import static org.isotensor.tck.internal.random.StreamChecks.SEED;
import static org.isotensor.tck.internal.random.StreamChecks.distributions;
import static org.isotensor.tck.internal.random.StreamChecks.expectDraw;
import static org.isotensor.tck.internal.random.StreamChecks.requireStream;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoublePredicate;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.random.Distribution;
import org.isotensor.random.Seed;
import org.isotensor.tck.internal.Check;
import org.isotensor.tck.internal.Context;
import org.isotensor.tck.internal.Samples;

/** The values that a distribution must never give. */
final class BoundsChecks {
  /** Found by search: the first float32 uniform is 0 for one, and the largest for the other. */
  static final List<Seed> EXTREME_SEEDS = List.of(Seed.of(1_056_968), Seed.of(2_983_486));

  private BoundsChecks() {}

  static List<Check> all() {
    List<Check> checks =
        new ArrayList<>(
            Check.each(
                "3.4",
                "values stay within their bounds",
                Samples.FLOATS,
                (c, dtype) -> bounds(c, c.backend(), dtype)));
    checks.add(Check.of("3.4", "words of all zeros and all ones", BoundsChecks::extremeWords));
    return checks;
  }

  /** Requires of a backend the bounds that the shared stream and engine samplers both keep. */
  static void bounds(Context c, Backend k, DType dtype) {
    double min = dtype == FLOAT32 ? 1000 : 1;
    double max = dtype == FLOAT32 ? 1001 : 1 + 0x1p-40;
    requireAll(
        c,
        k,
        Distribution.uniform(min, max),
        dtype,
        Law.SHAPE,
        x -> x >= min && x < max,
        "at least %s and below %s".formatted(min, max));
    Shape shape = Shape.of(50_000);
    requireAll(c, k, Distribution.uniform(2.5, 2.5), dtype, shape, x -> x == 2.5, "2.5");
    requireAll(c, k, Distribution.normal(2.5, 0), dtype, shape, x -> x == 2.5, "2.5");
    requireAll(c, k, Distribution.normal(0, 1), dtype, shape, Double::isFinite, "a finite number");
    requireAll(
        c, k, Distribution.truncatedNormal(1, 0.5), dtype, shape, x -> x >= 0 && x <= 2, "0 to 2");
    requireAll(c, k, Distribution.bernoulli(0), dtype, shape, x -> x == 0, "0");
    requireAll(c, k, Distribution.bernoulli(1), dtype, shape, x -> x == 1, "1");
    requireAll(c, k, Distribution.bernoulli(0.5), dtype, shape, x -> x == 0 || x == 1, "0 or 1");
    double huge = dtype == FLOAT32 ? 3e38f : 1.7e308;
    try {
      requireAll(
          c,
          k,
          Distribution.uniform(-huge, huge),
          dtype,
          shape,
          x -> x >= -huge && x < huge,
          "a number in range");
    } catch (IllegalArgumentException refusal) {
      c.expect("uniform whose width overflows")
          .that(
              String.valueOf(refusal.getMessage()).contains("max"),
              "expected a message that names max, actual %s",
              refusal);
    }
  }

  private static void requireAll(
      Context c,
      Backend k,
      Distribution distribution,
      DType dtype,
      Shape shape,
      DoublePredicate allowed,
      String expected) {
    try (Tensor drawn = k.random(distribution, shape, dtype, SEED)) {
      double[] values = drawn.toDoubleArray();
      expectDraw(c, distribution, dtype, SEED)
          .type(dtype, shape, drawn)
          .each(values.length, i -> allowed.test(values[i]), i -> expected, i -> values[i]);
    }
  }

  private static void extremeWords(Context c) {
    for (Seed seed : EXTREME_SEEDS) {
      double first = new ReferenceWords(seed).unit(FLOAT32, 0);
      c.expect("reference")
          .seed(seed)
          .that(first == 0 || first == 1 - 0x1p-23, "%s is no extreme", first);
      for (Distribution distribution : distributions(FLOAT32)) {
        Shape shape = Shape.of(2);
        Tensor drawn = c.backend().random(distribution, shape, FLOAT32, seed);
        float[] values = drawn.toFloatArray();
        expectDraw(c, distribution, FLOAT32, seed)
            .shape(shape)
            .each(2, i -> Float.isFinite(values[i]), i -> "a finite number", i -> values[i]);
        requireStream(c, distribution, FLOAT32, shape, seed, drawn);
      }
    }
  }
}

package org.isotensor.tck.internal.coverage;

import java.util.List;
import java.util.random.RandomGenerator;
import org.isotensor.tck.internal.Context;

/** The situations in which only the size is unusual. */
final class Sizes {
  /** So many elements of float32 take 2 GiB. */
  static final int HUGE = 1 << 29;

  private Sizes() {}

  static void thresholds(Context c, List<Variant> variants, RandomGenerator random) {
    for (Variant variant : variants) {
      variant.form().thresholds().forEach(size -> check(c, variant, size, random));
      variant.form().large().forEach(size -> check(c, variant, size, random));
    }
    first(c, variants, 1 << 20, random);
  }

  static void past2To24(Context c, List<Variant> variants, RandomGenerator random) {
    first(c, variants, 1 << 24, random);
  }

  static void past2GiB(Context c, List<Variant> variants, RandomGenerator random) {
    first(c, variants, HUGE, random);
  }

  private static void first(
      Context c, List<Variant> variants, int elements, RandomGenerator random) {
    Variant first = variants.get(0);
    check(c, first, first.beyond(elements), random);
  }

  private static void check(Context c, Variant variant, Size size, RandomGenerator random) {
    variant.trial(size, Filling.ORDINARY, random).check(c, "ordinary values");
  }
}

package org.isotensor.tck.internal.coverage;

import java.util.List;
import java.util.random.RandomGenerator;
import org.isotensor.tck.internal.Context;

/** Tries some variants of one kernel, with values from a seeded source. */
@FunctionalInterface
interface Situation {
  void check(Context c, List<Variant> variants, RandomGenerator random);
}

package org.isotensor.tck.internal.coverage;

import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.isotensor.Backend;
import org.isotensor.Scope;
import org.isotensor.tck.internal.Context;
import org.isotensor.tck.internal.Expect;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Expected;

/**
 * Holds the kernels that an engine declares reproducible to the host's bits, on their fast paths.
 */
final class DeclaredBits {
  private DeclaredBits() {}

  static void check(Context c, List<Variant> variants, RandomGenerator random) {
    Backend defaults = c.openWithoutOverrides();
    Backend reproducible = c.openReproducible();
    for (Variant variant : variants) {
      Stream.concat(variant.form().thresholds().stream(), variant.form().large().stream())
          .map(size -> variant.trial(size, Filling.ORDINARY, random))
          .forEach(
              trial -> {
                Expect expect = trial.expect(c).with("in reproducible mode");
                Expected.reproducible(result(expect, trial, defaults))
                    .require(expect, result(expect, trial, reproducible));
              });
    }
  }

  private static Dense result(Expect expect, Trial trial, Backend backend) {
    try (Scope unused = backend.scope()) {
      return Dense.read(trial.op().result(expect, trial.upload(backend)));
    }
  }
}

package org.isotensor.tck.internal.compute;

import static org.isotensor.tck.internal.compute.Family.ALL;

import java.util.List;
import java.util.stream.Stream;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.tck.internal.Check;
import org.isotensor.tck.internal.Context;
import org.isotensor.tck.internal.Expect;
import org.isotensor.tck.internal.compute.reference.Expected;

/** Runs the small cases of all the other rules again, in reproducible mode. */
final class SameBitsChecks {
  private final List<Family> families;

  SameBitsChecks(List<Family> families) {
    this.families = families.stream().filter(Family::isSmall).toList();
  }

  Stream<Check> checks() {
    return Check.each("21.1", "the bits of the defaults", ALL, this::check).stream();
  }

  private void check(Context c, DType dtype) {
    Backend defaults = c.openWithoutOverrides();
    Backend reproducible = c.openReproducible();
    families.stream()
        .filter(family -> family.applies(dtype, reproducible.dtypes()))
        .forEach(
            family ->
                family.forEach(
                    dtype,
                    reproducible.maxRank(),
                    one -> {
                      if (one.refusal() == null) {
                        Expect expect = one.expect(c).with("in reproducible mode");
                        Expected.reproducible(one.result(expect, defaults))
                            .require(expect, one.result(expect, reproducible));
                      }
                    }));
  }
}

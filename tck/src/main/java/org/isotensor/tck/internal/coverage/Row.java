package org.isotensor.tck.internal.coverage;

import java.util.List;
import java.util.Set;
import org.isotensor.DType;

/**
 * All the ways to reach one kernel.
 *
 * @param kernel the name of a method of {@link org.isotensor.spi.Kernels}
 * @param variants the first of which stands for all at the most costly sizes
 */
record Row(String kernel, List<Variant> variants) {
  Variant first() {
    return variants.get(0);
  }

  /** Returns the variants that an engine with these dtypes can run. */
  List<Variant> within(Set<DType> held) {
    return variants.stream().filter(variant -> held.containsAll(variant.needs())).toList();
  }
}

package org.isotensor.tck.internal.coverage;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.isotensor.DType;

/**
 * All the ways to reach one kernel.
 *
 * @param kernel the name of a method of {@link org.isotensor.spi.Kernels}
 * @param variants the first of which stands for all at the most costly sizes
 */
record Row(String kernel, List<Variant> variants) {
  @SafeVarargs
  static Row row(String kernel, List<Variant>... groups) {
    List<Variant> variants = new ArrayList<>();
    for (List<Variant> group : groups) {
      variants.addAll(group);
    }
    return new Row(kernel, List.copyOf(variants));
  }

  static <T> List<Variant> each(List<T> choices, Function<T, List<Variant>> variants) {
    return choices.stream().map(variants).flatMap(List::stream).toList();
  }

  Variant first() {
    return variants.get(0);
  }

  /** Returns the variants that an engine with these dtypes can run. */
  List<Variant> within(Set<DType> held) {
    return variants.stream().filter(variant -> held.containsAll(variant.needs())).toList();
  }
}

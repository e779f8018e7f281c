package org.isotensor.tck.internal.coverage;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.isotensor.DType;

/**
 * All the ways to reach one kernel.
 *
 * @param kernel the name of a method of {@link org.isotensor.spi.Kernels}
 * @param variants the first of which stands for all at the most costly sizes
 * @param exceptions words from the descriptions of situations that cannot arise, with the reasons
 */
record Row(String kernel, List<Variant> variants, Map<String, String> exceptions) {
  @SafeVarargs
  static Row row(String kernel, List<Variant>... groups) {
    List<Variant> variants = new ArrayList<>();
    for (List<Variant> group : groups) {
      variants.addAll(group);
    }
    return new Row(kernel, List.copyOf(variants), Map.of());
  }

  static <T> List<Variant> each(List<T> choices, Function<T, List<Variant>> variants) {
    return choices.stream().map(variants).flatMap(List::stream).toList();
  }

  /** States that no call of this kernel can be in the situations with these words. */
  Row except(String situation, String reason) {
    Map<String, String> more = new HashMap<>(exceptions);
    more.put(situation, reason);
    return new Row(kernel, variants, Map.copyOf(more));
  }

  Variant first() {
    return variants.get(0);
  }

  /** Returns the variants that an engine with these dtypes can run. */
  List<Variant> within(Set<DType> held) {
    return variants.stream().filter(variant -> held.containsAll(variant.needs())).toList();
  }
}

package org.isotensor.internal.runtime;

import java.lang.reflect.Method;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.isotensor.spi.Engine;
import org.isotensor.spi.Kernels;

/**
 * Which kernels an engine has at all. It is offered only operands with handles, so a view is copied
 * for it; where it has no kernel, the host reads a view where it lies.
 *
 * @param kernels the names of the methods that it overrides
 */
public record Overrides(Set<String> kernels, boolean products, boolean elementwise) {
  static final Overrides NONE = new Overrides(Set.of(), false, false);

  static Overrides of(Kernels<?> engine) {
    Set<String> names =
        Stream.of(engine.getClass().getMethods())
            .filter(method -> !method.getDeclaringClass().isAssignableFrom(Engine.class))
            .map(Method::getName)
            .collect(Collectors.toSet());
    return new Overrides(
        names,
        Stream.of("matmul", "transposedMatmul", "stridedMatmul").anyMatch(names::contains),
        Stream.of("unary", "binary", "elementwise", "compare", "where", "cast")
            .anyMatch(names::contains));
  }

  Overrides without(String kernel) {
    Set<String> rest = new HashSet<>(kernels);
    rest.remove(kernel);
    return new Overrides(rest, products, elementwise);
  }

  public boolean has(String kernel) {
    return kernels.contains(kernel);
  }
}

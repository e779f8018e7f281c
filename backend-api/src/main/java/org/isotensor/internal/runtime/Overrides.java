package org.isotensor.internal.runtime;

import java.lang.reflect.Method;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.isotensor.spi.Kernels;

/**
 * The families in which an engine has any kernel. It is offered only operands with handles, so a
 * view is copied for it; in the other families the host reads a view where it lies.
 */
public record Overrides(boolean products, boolean elementwise) {
  static Overrides of(Kernels<?> engine) {
    Set<String> names =
        Stream.of(engine.getClass().getMethods())
            .filter(method -> !method.getDeclaringClass().isAssignableFrom(Kernels.class))
            .map(Method::getName)
            .collect(Collectors.toSet());
    return new Overrides(
        Stream.of("matmul", "transposedMatmul", "stridedMatmul").anyMatch(names::contains),
        Stream.of("unary", "binary", "elementwise", "compare", "where", "cast")
            .anyMatch(names::contains));
  }
}

package org.isotensor.weights.internal.model;

import java.util.List;
import java.util.Optional;

/**
 * A node's attribute.
 *
 * @param kind such as {@code int} or {@code list(int)}; {@code list} for an empty list of no type
 * @param values one value, or a list's; none for a kind that has no getter
 */
public record Attribute(String kind, List<?> values) {
  public static final String EMPTY_LIST = "list";

  /** A shape with -1 for an unknown size, and no dimensions at all for an unknown rank. */
  public record PartialShape(Optional<List<Long>> dims) {}

  public static Attribute of(String kind, Object value) {
    return new Attribute(kind, List.of(value));
  }

  public static Attribute listOf(String kind, List<?> values) {
    return new Attribute(listKind(kind), List.copyOf(values));
  }

  public static Attribute opaque(String kind) {
    return new Attribute(kind, List.of());
  }

  public static String listKind(String kind) {
    return "list(" + kind + ")";
  }
}

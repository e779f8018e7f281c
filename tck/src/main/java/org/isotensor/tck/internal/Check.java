package org.isotensor.tck.internal;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.isotensor.DType;

/**
 * One test of one rule. What it needs is stated up front, so a body has no way to skip itself.
 *
 * @param rule the rule's number in the specification
 * @param title unique within the rule
 * @param dtypes those that the engine must hold
 * @param rank the rank that the engine must hold
 * @param features what else the engine must have
 */
public record Check(
    String rule,
    String title,
    Set<DType> dtypes,
    int rank,
    Set<Feature> features,
    Consumer<Context> body) {
  /** Returns a check that applies to every engine. */
  public static Check of(String rule, String title, Consumer<Context> body) {
    return new Check(rule, title, Set.of(), 0, Set.of(), body);
  }

  /** Returns a check for each of these dtypes, which it needs and names in its title. */
  public static List<Check> each(
      String rule, String title, Collection<DType> dtypes, BiConsumer<Context, DType> body) {
    return dtypes.stream()
        .map(dtype -> of(rule, title + ", " + dtype, c -> body.accept(c, dtype)).needs(dtype))
        .toList();
  }

  /** Returns this check, needing these dtypes too. */
  public Check needs(DType... more) {
    return new Check(rule, title, union(dtypes, more), rank, features, body);
  }

  /** Returns this check, needing these features too. */
  public Check needs(Feature... more) {
    return new Check(rule, title, dtypes, rank, union(features, more), body);
  }

  /** Returns this check, needing this rank. */
  public Check needsRank(int needed) {
    return new Check(rule, title, dtypes, Math.max(rank, needed), features, body);
  }

  @Override
  public String toString() {
    return rule + " " + title;
  }

  private static <T> Set<T> union(Set<T> some, T[] more) {
    return Stream.concat(some.stream(), Stream.of(more)).collect(Collectors.toUnmodifiableSet());
  }
}

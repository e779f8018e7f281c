package org.isotensor.tck.internal.coverage;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.isotensor.DType;
import org.isotensor.tck.internal.Check;
import org.isotensor.tck.internal.Feature;

/** Crosses the rows of {@link KernelTable} with the situations that every kernel must meet. */
public final class CoverageChecks {
  private CoverageChecks() {}

  /** Returns them all. */
  public static List<Check> all() {
    return Stream.concat(
            KernelTable.ALL_ROWS.stream().flatMap(CoverageChecks::checks), LongAxes.checks())
        .toList();
  }

  private static Stream<Check> checks(Row row) {
    boolean hasOperands = row.first().operands().length > 0;
    return Stream.of(
            byRule(row, "around the thresholds", v -> true, Sizes::thresholds),
            byRule(row, "of special values", v -> hasOperands, Values::special),
            byRule(row, "of neutral values", v -> hasOperands, Values::neutral),
            byRule(row, "of one tensor twice", v -> v.operands().length > 1, Values::twice),
            once(row, row.first().rule(), "past 2^24 elements", Sizes::past2To24)
                .map(check -> check.needs(Feature.LARGE_TENSORS)),
            once(row, row.first().rule(), "past 2 GiB", Sizes::past2GiB)
                .map(check -> check.needs(Feature.HUGE_TENSORS)),
            once(row, "4.8", "of operands that are then overwritten", Overwriting::check)
                .filter(check -> hasOperands)
                .map(check -> check.needs(Feature.REWRITES)),
            once(row, "6.3", "of the same shapes again", Values::again),
            once(row, "6.5", "of other kernels' results", Chains.into(row))
                .filter(check -> hasOperands),
            once(row, "6.7", "on threads with different operands", Crowd::check),
            once(row, "21.1", "as declared, around the thresholds", DeclaredBits::check)
                .map(check -> check.needs(Feature.REPRODUCIBLE_KERNELS)))
        .flatMap(checks -> checks);
  }

  /** Returns a check for each rule and dtypes that some of the row's variants have. */
  private static Stream<Check> byRule(
      Row row, String title, Predicate<Variant> applies, Situation situation) {
    return row.variants().stream()
        .filter(applies)
        .collect(groupingBy(v -> v.rule() + v.needs(), LinkedHashMap::new, toList()))
        .values()
        .stream()
        .map(
            variants -> {
              Variant first = variants.get(0);
              String dtypes = first.needs().stream().map(DType::toString).collect(joining(" and "));
              String name = row.kernel() + " " + title + ", " + dtypes;
              return check(first.rule(), name, Row.row(row.kernel(), variants), situation);
            });
  }

  /** Returns one check of all the variants that an engine can run. */
  private static Stream<Check> once(Row row, String rule, String title, Situation situation) {
    return Stream.of(check(rule, row.kernel() + " " + title, row, situation));
  }

  private static Check check(String rule, String title, Row row, Situation situation) {
    return Check.of(
            rule,
            title,
            c ->
                situation.check(
                    c, row.within(c.backend().dtypes()), new SplittableRandom(title.hashCode())))
        .needs(row.first().needs().toArray(DType[]::new));
  }
}

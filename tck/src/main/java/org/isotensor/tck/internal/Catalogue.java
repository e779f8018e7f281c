package org.isotensor.tck.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.isotensor.tck.internal.arithmetic.ArithmeticChecks;
import org.isotensor.tck.internal.arithmetic.InvarianceChecks;
import org.isotensor.tck.internal.compute.ComputeChecks;
import org.isotensor.tck.internal.coverage.CoverageChecks;
import org.isotensor.tck.internal.data.DataChecks;
import org.isotensor.tck.internal.declaration.DeclarationChecks;
import org.isotensor.tck.internal.lifetime.LifetimeChecks;
import org.isotensor.tck.internal.random.RandomChecks;

/** Every check, in the order of the rules, so that the most basic fault is reported first. */
public final class Catalogue {
  private static final List<Check> ALL = collect();

  private Catalogue() {}

  private static List<Check> collect() {
    List<Check> checks = new ArrayList<>();
    // Foundation: sections 1 to 5.
    checks.addAll(DeclarationChecks.all());
    checks.addAll(DataChecks.all());
    checks.addAll(RandomChecks.all());
    checks.addAll(LifetimeChecks.all());

    // Compute and gradients: sections 6 and up.
    checks.addAll(ComputeChecks.all());
    checks.addAll(CoverageChecks.all());
    checks.addAll(ArithmeticChecks.all());
    checks.addAll(InvarianceChecks.all());

    checks.sort(Comparator.comparing(check -> numbers(check.rule()), Arrays::compare));
    return List.copyOf(checks);
  }

  /** Returns every check. */
  public static List<Check> all() {
    return ALL;
  }

  /** Returns the checks of comma-separated rules and sections; blank text means all. */
  public static List<Check> select(String rules) {
    if (rules.isBlank()) {
      return ALL;
    }
    List<String> names = Arrays.stream(rules.split(",", -1)).map(String::strip).toList();
    for (String name : names) {
      if (ALL.stream().noneMatch(check -> belongs(check, name))) {
        throw new IllegalArgumentException(
            "kit: rules has \"" + name + "\", expected a rule such as 2.3 or a section such as 5");
      }
    }
    return ALL.stream()
        .filter(check -> names.stream().anyMatch(name -> belongs(check, name)))
        .toList();
  }

  private static boolean belongs(Check check, String name) {
    return check.rule().equals(name) || check.rule().startsWith(name + ".");
  }

  private static int[] numbers(String rule) {
    return Arrays.stream(rule.split("\\.", -1)).mapToInt(Integer::parseInt).toArray();
  }
}

package org.isotensor.tck;

import java.util.List;
import java.util.function.Supplier;
import org.isotensor.spi.BackendProvider;
import org.isotensor.spi.Engine;

/** An engine that breaks a rule, and the words that the kit's failure must have. */
public record Fault(String rule, String name, BackendProvider provider, List<String> wording) {
  public static Fault fault(
      String rule, String name, Supplier<? extends Engine<?>> engines, String... wording) {
    return fault(rule, name, Harness.provider(engines), wording);
  }

  public static Fault fault(String rule, String name, BackendProvider provider, String... wording) {
    return new Fault(rule, name, provider, List.of(wording));
  }

  @Override
  public String toString() {
    return rule + " " + name;
  }
}

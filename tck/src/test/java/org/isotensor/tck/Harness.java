package org.isotensor.tck;

import static org.assertj.core.api.Assertions.fail;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.isotensor.BackendOptions;
import org.isotensor.spi.BackendProvider;
import org.isotensor.spi.Engine;
import org.isotensor.tck.internal.Catalogue;
import org.isotensor.tck.internal.Check;
import org.isotensor.tck.internal.Hooks;
import org.isotensor.tck.internal.Subject;
import org.isotensor.tck.internal.Violation;
import org.junit.jupiter.api.DynamicTest;

/** Runs the kit on engines that are made up for a test. */
public final class Harness {
  private Harness() {}

  public record Provider(String name, Supplier<? extends Engine<?>> engines)
      implements BackendProvider {
    @Override
    public int spiVersion() {
      return SPI_VERSION;
    }

    @Override
    public Engine<?> create(BackendOptions options) {
      return engines.get();
    }
  }

  public static BackendProvider provider(Supplier<? extends Engine<?>> engines) {
    return new Provider("heap", engines);
  }

  /**
   * Requires a check of the rule to report a violation of it in these words, not a stray exception.
   */
  public static void assertCaught(
      String rule, Supplier<? extends Engine<?>> faulty, String... wording) {
    assertCaught(rule, provider(faulty), wording);
  }

  public static void assertCaught(String rule, BackendProvider faulty, String... wording) {
    Subject subject = Subject.probe(faulty, BackendOptions.defaults(), new Hooks() {});
    List<String> otherFailures = new ArrayList<>();
    for (Check check : Catalogue.select(rule)) {
      try {
        if (subject.lacks(check).isEmpty()) {
          subject.run(check);
        }
      } catch (AssertionError failure) {
        String message = failure.getMessage();
        if (failure instanceof Violation
            && message.startsWith("rule " + rule + ":")
            && Stream.of(wording).allMatch(message::contains)) {
          return;
        }
        otherFailures.add(message);
      }
    }
    fail(
        "rule %s did not catch the fault with the words %s; its failures: %s",
        rule, List.of(wording), otherFailures);
  }

  /** Runs the first test of a suite whose name starts so. */
  static void execute(List<DynamicTest> tests, String name) throws Throwable {
    tests.stream()
        .filter(test -> test.getDisplayName().startsWith(name))
        .findFirst()
        .orElseThrow()
        .getExecutable()
        .execute();
  }
}

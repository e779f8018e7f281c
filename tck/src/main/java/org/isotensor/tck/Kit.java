package org.isotensor.tck;

import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.isotensor.Backend;
import org.isotensor.BackendException;
import org.isotensor.BackendOptions;
import org.isotensor.spi.BackendProvider;
import org.isotensor.spi.Engine;
import org.isotensor.tck.CheckResult.Status;
import org.isotensor.tck.internal.Catalogue;
import org.isotensor.tck.internal.Check;
import org.isotensor.tck.internal.Hooks;
import org.isotensor.tck.internal.Subject;
import org.isotensor.tck.internal.random.Law;

/**
 * Runs the checks of {@link BackendVerification} without JUnit. The hooks are the engine's own
 * {@link Engine#elementAt} and {@link Engine#liveAllocations}. While a check runs it replaces
 * {@link System#out}, so run one at a time, and print nothing from other threads meanwhile.
 */
public final class Kit {
  private final Subject subject;

  private Kit(Subject subject) {
    this.subject = subject;
  }

  /**
   * Starts the provider's engine once, to learn what it declares.
   *
   * @throws BackendException if it does not start
   */
  public static Kit of(BackendProvider provider, BackendOptions options) {
    Objects.requireNonNull(provider, "kit: provider is null");
    Objects.requireNonNull(options, "kit: options is null");
    return new Kit(Subject.probe(provider, options, new Hooks() {}));
  }

  /** Runs every check, in the order of the rules. A rule may have several. */
  public List<CheckResult> run() {
    return run("");
  }

  /**
   * Runs the checks of some rules or sections, such as {@code "2.3,5"}; blank text means all.
   *
   * @throws IllegalArgumentException if there is no such rule or section
   */
  public List<CheckResult> run(String rules) {
    Objects.requireNonNull(rules, "kit: rules is null");
    return Catalogue.select(rules).stream().map(this::run).toList();
  }

  /**
   * Draws 10^6 {@code FLOAT32} values of each continuous distribution and of Bernoulli's, and as
   * many integers if the engine holds any, reads them back and counts them. A fault in the engine
   * is thrown as it is.
   */
  public List<Histogram> histograms() {
    try (Backend backend = subject.open()) {
      return Law.all().stream()
          .flatMap(
              law ->
                  law
                      .dtypeAmong(backend.dtypes())
                      .map(dtype -> Histogram.of(law, law.draw(backend, dtype)))
                      .stream())
          .toList();
    }
  }

  private CheckResult run(Check check) {
    Optional<String> lack = subject.lacks(check);
    Status status = lack.isPresent() ? Status.NOT_APPLICABLE : Status.PASSED;
    String message = lack.orElse("");
    long start = System.nanoTime();
    if (lack.isEmpty()) {
      try {
        subject.run(check);
      } catch (AssertionError failure) {
        status = Status.FAILED;
        message = String.valueOf(failure.getMessage());
      }
    }
    return new CheckResult(
        check.rule(), check.title(), status, message, Duration.ofNanos(System.nanoTime() - start));
  }
}

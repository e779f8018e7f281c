package org.isotensor.tck;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.isotensor.Backend;
import org.isotensor.BackendException;
import org.isotensor.BackendOptions;
import org.isotensor.spi.BackendProvider;
import org.isotensor.spi.Engine;
import org.isotensor.tck.internal.Catalogue;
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
  private final KnownFailures known;

  private Kit(Subject subject, KnownFailures known) {
    this.subject = subject;
    this.known = known;
  }

  /**
   * Starts the provider's engine once, to learn what it declares.
   *
   * @throws BackendException if it does not start
   */
  public static Kit of(BackendProvider provider, BackendOptions options) {
    Objects.requireNonNull(provider, "kit: provider is null");
    Objects.requireNonNull(options, "kit: options is null");
    return new Kit(Subject.probe(provider, options, new Hooks() {}), KnownFailures.NONE);
  }

  /**
   * Returns a kit that expects the checks listed in a file to fail. One that does is a {@linkplain
   * CheckResult#isKnownFailure known failure}. One that passes or does not apply becomes an
   * ordinary failure, whose message names the line to remove.
   *
   * @param file UTF-8 text with a check's rule and title on each line; {@code #} starts a comment,
   *     which after a check is reported as its reason
   * @throws IllegalArgumentException if the file cannot be read as such, or a line names no check
   *     or repeats one
   */
  public Kit withKnownFailures(Path file) {
    return new Kit(subject, KnownFailures.read(Objects.requireNonNull(file, "kit: file is null")));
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
    return Catalogue.select(rules).stream()
        .map(check -> known.judge(Attempt.of(subject, check).result()))
        .toList();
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
}

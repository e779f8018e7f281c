package org.isotensor.tck;

import java.time.Duration;
import java.util.Optional;
import org.isotensor.tck.CheckResult.Status;
import org.isotensor.tck.internal.Check;
import org.isotensor.tck.internal.Subject;
import org.jspecify.annotations.Nullable;

/** One check's turn on an engine, with what it threw if it failed. */
record Attempt(CheckResult result, @Nullable AssertionError failure) {
  static Attempt of(Subject subject, Check check) {
    long start = System.nanoTime();
    Optional<String> lack = subject.lacks(check);
    if (lack.isPresent()) {
      return new Attempt(ended(check, Status.NOT_APPLICABLE, lack.get(), start), null);
    }
    try {
      subject.run(check);
      return new Attempt(ended(check, Status.PASSED, "", start), null);
    } catch (AssertionError failure) {
      String message = String.valueOf(failure.getMessage());
      return new Attempt(ended(check, Status.FAILED, message, start), failure);
    }
  }

  private static CheckResult ended(Check check, Status status, String message, long start) {
    return new CheckResult(
        check.rule(), check.title(), status, message, Duration.ofNanos(System.nanoTime() - start));
  }
}

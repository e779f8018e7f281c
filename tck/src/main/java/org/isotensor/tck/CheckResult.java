package org.isotensor.tck;

import java.time.Duration;

/**
 * The outcome of one check.
 *
 * @param rule the number of its rule in the specification, such as {@code 3.2}
 * @param title what it checks; unique within the rule
 * @param status how it ended
 * @param message why it failed or does not apply, as plain text that may quote the engine; empty if
 *     it passed
 * @param duration how long it took
 */
public record CheckResult(
    String rule, String title, Status status, String message, Duration duration) {
  /**
   * Returns whether the check failed as a {@linkplain Kit#withKnownFailures list of known failures}
   * says that it does. Its status is then {@link Status#FAILED}, and its message starts with {@code
   * known failure}.
   */
  public boolean isKnownFailure() {
    return status == Status.FAILED && message.startsWith(KnownFailures.MARK);
  }

  /** How a check ended. */
  public enum Status {
    /** The engine keeps the rule. */
    PASSED,
    /** The engine breaks the rule or threw an exception, or a known failure has stopped failing. */
    FAILED,
    /** The check needs a dtype, rank, sampler or hook that the engine does not declare. */
    NOT_APPLICABLE
  }
}

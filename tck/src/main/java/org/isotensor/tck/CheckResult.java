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
  /** How a check ended. */
  public enum Status {
    /** The engine keeps the rule. */
    PASSED,
    /** The engine breaks the rule, or threw an exception. */
    FAILED,
    /** The check needs a dtype, rank, sampler or hook that the engine does not declare. */
    NOT_APPLICABLE
  }
}

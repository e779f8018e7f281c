package org.isotensor.tck.internal;

/** A fault that a check looked for and found, as opposed to an exception that surprised it. */
public final class Violation extends AssertionError {
  private static final long serialVersionUID = 1;

  Violation(String rule, String message) {
    super("rule " + rule + ": " + message);
  }
}

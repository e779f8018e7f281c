package org.isotensor.cli;

import org.isotensor.tck.CheckResult;

/** How a check is reported. A rule takes the first of these that one of its checks has. */
enum Outcome {
  FAILED("FAIL"),
  KNOWN_FAILURE("known"),
  PASSED("pass"),
  NOT_APPLICABLE("n/a");

  private final String label;

  Outcome(String label) {
    this.label = label;
  }

  static Outcome of(CheckResult result) {
    return switch (result.status()) {
      case PASSED -> PASSED;
      case FAILED -> result.isKnownFailure() ? KNOWN_FAILURE : FAILED;
      case NOT_APPLICABLE -> NOT_APPLICABLE;
    };
  }

  String label() {
    return label;
  }
}

package org.isotensor.internal.runtime;

import org.isotensor.internal.shape.Checks;

/** A result would have a dtype, a rank or a size that the engine does not hold. */
public final class BeyondLimitException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  BeyondLimitException(String op, String argument, Object given, String expected) {
    super(Checks.invalid(op, argument, given, expected).getMessage());
  }

  BeyondLimitException(String message, Throwable cause) {
    super(message, cause);
  }
}

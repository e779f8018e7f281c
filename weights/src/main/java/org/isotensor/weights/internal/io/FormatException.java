package org.isotensor.weights.internal.io;

import java.io.IOException;

/** Why a file cannot be used. The public API adds the file's name. */
public class FormatException extends IOException {
  private static final long serialVersionUID = 1;

  public FormatException(String problem) {
    super(problem);
  }

  public FormatException(String problem, Throwable cause) {
    super(problem, cause);
  }

  /** Says which part of the file a failure belongs to. */
  public static FormatException in(String part, IOException failure) {
    return new FormatException(part + ": " + Messages.describe(failure), failure);
  }

  public static FormatException truncated(String what, long needed, long available) {
    return new FormatException(
        "truncated: " + what + " needs " + needed + " bytes, but there are only " + available);
  }
}

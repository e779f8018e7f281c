package org.isotensor;

/**
 * An engine cannot be chosen, cannot start or has failed. The message names the cause and remedy.
 */
public class BackendException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Creates an exception with this message. */
  public BackendException(String message) {
    super(message);
  }

  /** Creates an exception with this message and cause. */
  public BackendException(String message, Throwable cause) {
    super(message, cause);
  }
}

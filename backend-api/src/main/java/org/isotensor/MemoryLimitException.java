package org.isotensor;

/**
 * A result would pass {@link BackendOptions#maxBytes}, or the engine has no memory for it. Nothing
 * was allocated, and the backend stays usable.
 */
public final class MemoryLimitException extends BackendException {
  private static final long serialVersionUID = 1;

  /** Creates an exception with this message. */
  public MemoryLimitException(String message) {
    super(message);
  }

  /** Creates an exception with this message and cause. */
  public MemoryLimitException(String message, Throwable cause) {
    super(message, cause);
  }
}

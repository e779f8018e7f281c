package org.isotensor;

import java.util.Objects;
import org.isotensor.spi.BackendProvider;

/**
 * Opens backends. There is no current one: each call gives a new backend, which the caller closes.
 * Failing to choose or start an engine is a {@link BackendException}, never a silent fallback.
 */
public final class Backends {
  private Backends() {}

  /**
   * Opens the engine named by the system property {@code isotensor.backend}, else by the variable
   * {@code ISOTENSOR_BACKEND}, else the only one on the class path other than {@code java}, else
   * {@code java}.
   */
  public static Backend open() {
    return open(BackendOptions.defaults());
  }

  /** As {@link #open()}, with these options. */
  public static Backend open(BackendOptions options) {
    throw new UnsupportedOperationException();
  }

  /** Opens the engine of this name, ignoring case and surrounding spaces. */
  public static Backend open(String name) {
    return open(name, BackendOptions.defaults());
  }

  /** As {@link #open(String)}, with these options. */
  public static Backend open(String name, BackendOptions options) {
    throw new UnsupportedOperationException();
  }

  /** Opens a provider's engine without any discovery. */
  public static Backend open(BackendProvider provider, BackendOptions options) {
    Objects.requireNonNull(provider, "open: provider is null");
    throw new UnsupportedOperationException();
  }

  /** Lists the engines that the thread's context class loader, or else this library's own, can see. */
  public static Discovery discover() {
    throw new UnsupportedOperationException();
  }

  /** Lists the engines that {@code loader} can see. */
  public static Discovery discover(ClassLoader loader) {
    throw new UnsupportedOperationException();
  }
}

package org.isotensor.spi;

import org.isotensor.BackendException;
import org.isotensor.BackendOptions;

/**
 * Makes an engine known to {@link java.util.ServiceLoader}. Every provider on the class path is
 * constructed during discovery, so only {@link #create} may load the engine or its native code.
 */
public interface BackendProvider {
  /** The version of the SPI that this library offers. Providers of earlier ones keep working. */
  int SPI_VERSION = 1;

  /** Returns the lower-case name by which users choose this engine. */
  String name();

  /** Returns {@link #SPI_VERSION}, which the compiler fixes at the value it was built against. */
  int spiVersion();

  /** Returns the version of the underlying engine, for people to read. */
  default String engineVersion() {
    return "unknown";
  }

  /**
   * Starts a new engine, which the caller closes. Several may be open at once.
   *
   * @throws BackendException if it cannot start, with a message that names the remedy
   */
  Engine<?> create(BackendOptions options);
}

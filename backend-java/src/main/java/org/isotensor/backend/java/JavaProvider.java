package org.isotensor.backend.java;

import org.isotensor.BackendOptions;
import org.isotensor.spi.BackendProvider;
import org.isotensor.spi.Engine;

/** Provides the engine {@code java}, which needs no native code. */
public final class JavaProvider implements BackendProvider {
  /** Creates the provider, as {@link java.util.ServiceLoader} does. */
  public JavaProvider() {}

  @Override
  public String name() {
    return "java";
  }

  @Override
  public int spiVersion() {
    return SPI_VERSION;
  }

  /** Returns the version of the JVM, which is all the engine there is. */
  @Override
  public String engineVersion() {
    return Runtime.version().toString();
  }

  @Override
  public Engine<?> create(BackendOptions options) {
    return new JavaEngine();
  }
}

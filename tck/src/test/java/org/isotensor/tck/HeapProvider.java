package org.isotensor.tck;

import org.isotensor.BackendOptions;
import org.isotensor.spi.BackendProvider;
import org.isotensor.spi.Engine;

/**
 * Registers {@link EagerEngine} with ServiceLoader, so that the checks of discovery apply to it.
 */
public class HeapProvider implements BackendProvider {
  @Override
  public String name() {
    return "heap";
  }

  @Override
  public int spiVersion() {
    return SPI_VERSION;
  }

  @Override
  public Engine<?> create(BackendOptions options) {
    return new EagerEngine();
  }
}

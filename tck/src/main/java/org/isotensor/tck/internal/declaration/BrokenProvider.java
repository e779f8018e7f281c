package org.isotensor.tck.internal.declaration;

import org.isotensor.BackendOptions;
import org.isotensor.spi.BackendProvider;
import org.isotensor.spi.Engine;

/** A provider that cannot be constructed, which one check puts beside the provider under test. */
public final class BrokenProvider implements BackendProvider {
  /** Always throws. */
  public BrokenProvider() {
    throw new IllegalStateException("broken on purpose");
  }

  @Override
  public String name() {
    return "broken";
  }

  @Override
  public int spiVersion() {
    return SPI_VERSION;
  }

  @Override
  public Engine<?> create(BackendOptions options) {
    throw new AssertionError("there is no instance");
  }
}

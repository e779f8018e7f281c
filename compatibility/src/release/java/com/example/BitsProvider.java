package com.example;

import org.isotensor.BackendOptions;
import org.isotensor.spi.BackendProvider;
import org.isotensor.spi.Engine;

/** An outside engine, written as the release's guide says. */
public final class BitsProvider implements BackendProvider {
  @Override
  public String name() {
    return "bits";
  }

  @Override
  public int spiVersion() {
    return SPI_VERSION;
  }

  @Override
  public Engine<?> create(BackendOptions options) {
    return new BitsEngine();
  }
}

package com.example.ojalgo;

import org.isotensor.BackendException;
import org.isotensor.BackendOptions;
import org.isotensor.spi.BackendProvider;
import org.isotensor.spi.Engine;

/** Provides the engine {@code ojalgo}. It is named in {@code META-INF/services}. */
public final class OjAlgoProvider implements BackendProvider {
  /** The setting that picks {@link OjAlgoMatrixEngine} or the plain {@link OjAlgoEngine}. */
  static final String KERNELS = "ojalgo.kernels";

  @Override
  public String name() {
    return "ojalgo";
  }

  @Override
  public int spiVersion() {
    return SPI_VERSION;
  }

  @Override
  public Engine<?> create(BackendOptions options) {
    String kernels = options.settings().getOrDefault(KERNELS, "matrix");
    return switch (kernels) {
      case "matrix" -> new OjAlgoMatrixEngine();
      case "none" -> new OjAlgoEngine();
      default ->
          throw new BackendException(
              "the setting " + KERNELS + " is \"" + kernels + "\", expected matrix or none");
    };
  }
}

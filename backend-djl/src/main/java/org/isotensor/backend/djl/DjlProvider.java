package org.isotensor.backend.djl;

import org.isotensor.BackendException;
import org.isotensor.BackendOptions;
import org.isotensor.spi.BackendProvider;
import org.isotensor.spi.Engine;

/** Provides the engine {@code djl}: PyTorch's CPU kernels, through the Deep Java Library. */
public final class DjlProvider implements BackendProvider {
  private static final String MKLDNN_LAYOUT = "ai.djl.pytorch.use_mkldnn";

  /** Creates the provider, without loading DJL. */
  public DjlProvider() {}

  @Override
  public String name() {
    return "djl";
  }

  @Override
  public int spiVersion() {
    return SPI_VERSION;
  }

  @Override
  public String engineVersion() {
    return new Installation(DjlProvider.class.getClassLoader()).version();
  }

  @Override
  public Engine<?> create(BackendOptions options) {
    options.settings().keySet().stream()
        .filter(key -> key.startsWith("djl."))
        .findFirst()
        .ifPresent(
            key -> {
              throw new BackendException(
                  "djl: the setting " + key + " is unknown; remove it, this engine has none");
            });
    if (Boolean.getBoolean(MKLDNN_LAYOUT)) {
      throw new BackendException(
          "djl: " + MKLDNN_LAYOUT + " is true, which makes arrays opaque; remove that property");
    }
    Startup.run();
    // In reproducible mode PyTorch only copies, and after each copy its other threads would spin on
    // the cores that the host kernels need.
    return DjlEngine.start(options.reproducible() ? 1 : options.threads());
  }
}

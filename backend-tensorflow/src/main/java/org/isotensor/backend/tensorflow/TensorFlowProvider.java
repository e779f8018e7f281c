package org.isotensor.backend.tensorflow;

import org.isotensor.BackendException;
import org.isotensor.BackendOptions;
import org.isotensor.spi.BackendProvider;
import org.isotensor.spi.Engine;

/** Provides the engine {@code tensorflow}: TensorFlow's eager CPU kernels, through its C API. */
public final class TensorFlowProvider implements BackendProvider {
  private final Installation installation =
      new Installation(TensorFlowProvider.class.getClassLoader());

  /** Creates the provider, without loading TensorFlow. */
  public TensorFlowProvider() {}

  @Override
  public String name() {
    return "tensorflow";
  }

  @Override
  public int spiVersion() {
    return SPI_VERSION;
  }

  @Override
  public String engineVersion() {
    return installation.version();
  }

  @Override
  public Engine<?> create(BackendOptions options) {
    for (String key : options.settings().keySet()) {
      if (key.startsWith("tensorflow.")) {
        throw new BackendException(
            "tensorflow: the setting " + key + " is unknown; remove it, this engine has none");
      }
    }
    installation.check();
    Startup.prepare();
    try {
      return TensorFlowEngine.start(options.threads());
    } catch (LinkageError e) {
      throw new BackendException(
          "tensorflow: TensorFlow failed to load (%s); import org.isotensor:bom to align its jars"
              .formatted(e),
          e);
    }
  }
}

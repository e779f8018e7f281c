package org.isotensor.backend.tensorflow;

import org.isotensor.BackendException;
import org.isotensor.BackendOptions;
import org.isotensor.spi.BackendProvider;
import org.isotensor.spi.Engine;

/** Provides the engine {@code tensorflow}: TensorFlow's eager CPU kernels, through its C API. */
public final class TensorFlowProvider implements BackendProvider {
  private final Installation installation =
      new Installation(TensorFlowProvider.class.getClassLoader());
  private final OneDnnShapes oneDnnShapes;

  /** Creates the provider, without loading TensorFlow. */
  public TensorFlowProvider() {
    this(OneDnnShapes.PROCESS);
  }

  TensorFlowProvider(OneDnnShapes oneDnnShapes) {
    this.oneDnnShapes = oneDnnShapes;
  }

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
    try {
      return TensorFlowEngine.start(options.threads(), oneDnnShapes);
    } catch (LinkageError e) {
      throw new BackendException(
          "tensorflow: TensorFlow %s failed to load (%s); %s"
              .formatted(installation.version(), e, Installation.REMEDY),
          e);
    }
  }
}

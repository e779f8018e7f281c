package org.isotensor.backend.nd4j;

import org.isotensor.BackendException;
import org.isotensor.BackendOptions;
import org.isotensor.spi.BackendProvider;
import org.isotensor.spi.Engine;

/** Provides the engine {@code nd4j}. It loads no class of ND4J before {@link #create}. */
public final class Nd4jProvider implements BackendProvider {
  private final Requirements requirements = new Requirements(Nd4jProvider.class.getClassLoader());

  /** For {@link java.util.ServiceLoader}, and for opening the engine without discovery. */
  public Nd4jProvider() {}

  @Override
  public String name() {
    return "nd4j";
  }

  @Override
  public int spiVersion() {
    return SPI_VERSION;
  }

  @Override
  public String engineVersion() {
    return requirements.nd4jVersion().orElse("unknown");
  }

  @Override
  public Engine<?> create(BackendOptions options) {
    for (String key : options.settings().keySet()) {
      if (key.startsWith("nd4j.")) {
        throw new BackendException(
            "nd4j: the setting " + key + " is unknown; remove it, as this engine has no settings");
      }
    }
    requirements.checkJars();
    Requirements.setDefaults(System.getProperties());
    try {
      requirements.checkNatives();
      return Nd4jEngine.open(options.threads());
    } catch (LinkageError | OutOfMemoryError e) {
      throw new BackendException(
          "nd4j: ND4J failed to start ("
              + rootCause(e)
              + "). Import org.isotensor:bom to align its jars. If the cause is JavaCPP's memory"
              + " cap, start Java with -Dorg.bytedeco.javacpp.maxBytes=0",
          e);
    }
  }

  private static Throwable rootCause(Throwable failure) {
    Throwable cause = failure.getCause();
    return cause == null ? failure : rootCause(cause);
  }
}

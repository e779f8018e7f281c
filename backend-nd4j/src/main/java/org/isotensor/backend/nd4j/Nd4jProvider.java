package org.isotensor.backend.nd4j;

import org.isotensor.BackendException;
import org.isotensor.BackendOptions;
import org.isotensor.spi.BackendProvider;
import org.isotensor.spi.Engine;

/** Provides the engine {@code nd4j}. It loads no class of ND4J before {@link #create}. */
public final class Nd4jProvider implements BackendProvider {
  private final Requirements requirements = new Requirements(Nd4jProvider.class.getClassLoader());
  private final ShapeRecords records;

  /** For {@link java.util.ServiceLoader}, and for opening the engine without discovery. */
  public Nd4jProvider() {
    this(ShapeRecords.PROCESS);
  }

  Nd4jProvider(ShapeRecords records) {
    this.records = records;
  }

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
    requirements.warnIfUntested();
    try {
      requirements.checkNatives();
      return Nd4jEngine.open(options.threads(), records);
    } catch (LinkageError e) {
      throw new BackendException(
          "nd4j: ND4J %s failed to start (%s); %s"
              .formatted(engineVersion(), rootCause(e), Requirements.REMEDY),
          e);
    }
  }

  private static Throwable rootCause(Throwable failure) {
    Throwable cause = failure.getCause();
    return cause == null ? failure : rootCause(cause);
  }
}

package org.isotensor.backend.djl;

import java.util.Properties;
import org.isotensor.BackendException;
import org.isotensor.BackendOptions;
import org.isotensor.spi.BackendProvider;
import org.isotensor.spi.Engine;

/** Provides the engine {@code djl}: PyTorch's CPU kernels, through the Deep Java Library. */
public final class DjlProvider implements BackendProvider {
  private static final String MKLDNN_LAYOUT = "ai.djl.pytorch.use_mkldnn";

  private final ClassLoader loader = DjlProvider.class.getClassLoader();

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
    return new Installation(loader).version();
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
    Properties properties = System.getProperties();
    Switches switches = new Switches(System.getenv(), properties);
    new Installation(loader).check(switches);
    if (switches.needsOptOut()) {
      properties.setProperty(Switches.OPT_OUT, "true");
    }
    // SLF4J, which DJL starts, would warn on standard error that nobody listens to it.
    properties.putIfAbsent("slf4j.internal.verbosity", "ERROR");
    return start(options.threads());
  }

  /** DJL looks for its natives through the context class loader, and downloads what that lacks. */
  private Engine<?> start(int threads) {
    Thread thread = Thread.currentThread();
    ClassLoader previous = thread.getContextClassLoader();
    thread.setContextClassLoader(loader);
    try {
      return DjlEngine.start(threads);
    } catch (RuntimeException | LinkageError e) {
      throw new BackendException(
          ("djl: PyTorch failed to load (%s); check that DJL's jars have one version, and that"
                  + " it can unpack its natives to ~/.djl.ai or DJL_CACHE_DIR")
              .formatted(e),
          e);
    } finally {
      thread.setContextClassLoader(previous);
    }
  }
}

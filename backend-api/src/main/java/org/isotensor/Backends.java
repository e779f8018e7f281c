package org.isotensor;

import java.util.Objects;
import org.isotensor.internal.discovery.EngineChoice;
import org.isotensor.internal.discovery.Providers;
import org.isotensor.internal.facade.CoreBackend;
import org.isotensor.spi.BackendProvider;

/**
 * Opens backends. There is no current one: each call gives a new backend, which the caller must
 * close: unlike a tensor, one that is dropped is never reclaimed. Failing to choose or start an
 * engine is a {@link BackendException}, never a silent fallback.
 */
public final class Backends {
  private Backends() {}

  /**
   * Opens the engine named by the system property {@code isotensor.backend}, else by the variable
   * {@code ISOTENSOR_BACKEND}, else the only one on the class path other than {@code java}, else
   * {@code java}.
   */
  public static Backend open() {
    return open(BackendOptions.defaults());
  }

  /** As {@link #open()}, with these options. */
  public static Backend open(BackendOptions options) {
    Discovery found = discover(options);
    BackendProvider provider =
        EngineChoice.configured(
            found, System.getProperty(EngineChoice.PROPERTY), System.getenv(EngineChoice.VARIABLE));
    return start(provider, options, " " + EngineChoice.summary(found));
  }

  /** Opens the engine of this name, ignoring case and surrounding spaces. */
  public static Backend open(String name) {
    return open(name, BackendOptions.defaults());
  }

  /** As {@link #open(String)}, with these options. */
  public static Backend open(String name, BackendOptions options) {
    Objects.requireNonNull(name, "open: name is null");
    Discovery found = discover(options);
    return start(
        EngineChoice.named(found, name, "the program"), options, " " + EngineChoice.summary(found));
  }

  /** Opens a provider's engine without any discovery. */
  public static Backend open(BackendProvider provider, BackendOptions options) {
    Objects.requireNonNull(provider, "open: provider is null");
    Objects.requireNonNull(options, "open: options is null");
    return start(Providers.checked(provider), options, "");
  }

  /**
   * Lists the engines that the thread's context class loader, or else this library's own, can see.
   */
  public static Discovery discover() {
    return Providers.discover();
  }

  /** Lists the engines that {@code loader} can see. */
  public static Discovery discover(ClassLoader loader) {
    return Providers.discover(Objects.requireNonNull(loader, "discover: loader is null"));
  }

  private static Discovery discover(BackendOptions options) {
    Objects.requireNonNull(options, "open: options is null");
    return options.classLoader().map(Providers::discover).orElseGet(Providers::discover);
  }

  private static Backend start(BackendProvider provider, BackendOptions options, String found) {
    if (options.reproducible() && options.sampler() == Sampler.ENGINE) {
      throw new IllegalArgumentException(
          "open: the sampler is engine, expected shared in reproducible mode, since each engine's"
              + " own generator has other bits");
    }
    String name = Providers.nameOf(provider);
    try {
      BackendOptions bounded = options.withThreads(Math.min(options.threads(), mostThreads()));
      return CoreBackend.open(name, provider.create(bounded), bounded);
    } catch (RuntimeException | LinkageError e) {
      String reason = Providers.describe(e);
      throw new BackendException(
          "The engine "
              + name
              + " cannot start: "
              + reason
              + (reason.endsWith(".") ? "" : ".")
              + found,
          e);
    }
  }

  /** Native engines start every thread at once, and end the process if the system refuses one. */
  private static int mostThreads() {
    return Math.max(16, 4 * Runtime.getRuntime().availableProcessors());
  }
}

package org.isotensor.internal.discovery;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import org.isotensor.BackendException;
import org.isotensor.Discovery;
import org.isotensor.spi.BackendProvider;
import org.jspecify.annotations.Nullable;

/** Lists the providers on a class path, without letting a broken one hide the others. */
public final class Providers {
  /** ServiceLoader only tries to get past an error, and may report the same one for ever. */
  private static final int MAX_FAILURES = 100;

  private Providers() {}

  /** Searches the context class loader and, if that sees no provider, the library's own. */
  public static Discovery discover() {
    Discovery context = discover(Thread.currentThread().getContextClassLoader());
    if (!context.providers().isEmpty()) {
      return context;
    }
    Discovery own = discover(Providers.class.getClassLoader());
    return own.providers().isEmpty() && own.failures().isEmpty() ? context : own;
  }

  public static Discovery discover(@Nullable ClassLoader loader) {
    List<BackendProvider> providers = new ArrayList<>();
    List<String> failures = new ArrayList<>();
    Iterator<BackendProvider> found = ServiceLoader.load(BackendProvider.class, loader).iterator();
    while (failures.size() < MAX_FAILURES) {
      try {
        if (!found.hasNext()) {
          break;
        }
        providers.add(checked(found.next()));
      } catch (ServiceConfigurationError | LinkageError | RuntimeException e) {
        failures.add(describe(e));
      }
    }
    providers.sort(Comparator.comparing(Providers::nameOf));
    return new Discovery(providers, failures.stream().distinct().toList());
  }

  /** Returns the provider if this library can use it. */
  public static BackendProvider checked(BackendProvider provider) {
    String name = nameOf(provider);
    int version = provider.spiVersion();
    if (version < 1 || version > BackendProvider.SPI_VERSION) {
      throw new BackendException(
          "the engine %s needs SPI version %d, and this backend-api offers 1 to %d; import org.isotensor:bom to align them"
              .formatted(name, version, BackendProvider.SPI_VERSION));
    }
    return provider;
  }

  public static String nameOf(BackendProvider provider) {
    return normalize(
        Objects.requireNonNull(provider.name(), provider.getClass().getName() + " has no name"));
  }

  static String normalize(String name) {
    return name.strip().toLowerCase(Locale.ROOT);
  }

  /** One line with the failure and its cause. */
  public static String describe(Throwable failure) {
    if (failure instanceof BackendException) {
      return String.valueOf(failure.getMessage());
    }
    return failure.getCause() == null ? failure.toString() : failure + ": " + failure.getCause();
  }
}

package org.isotensor;

import java.util.List;
import org.isotensor.spi.BackendProvider;

/**
 * The engines found on a class path. None of them has been started.
 *
 * @param providers the usable providers, ordered by name
 * @param failures for each provider that could not be constructed or used, the reason
 */
public record Discovery(List<BackendProvider> providers, List<String> failures) {
  /** Copies both lists. */
  public Discovery {
    providers = List.copyOf(providers);
    failures = List.copyOf(failures);
  }
}

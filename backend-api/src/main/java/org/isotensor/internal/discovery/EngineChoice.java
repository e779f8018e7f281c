package org.isotensor.internal.discovery;

import java.util.List;
import java.util.Set;
import org.isotensor.BackendException;
import org.isotensor.Discovery;
import org.isotensor.spi.BackendProvider;
import org.jspecify.annotations.Nullable;

/** Picks one of the discovered providers, or says why it cannot and what mends that. */
public final class EngineChoice {
  public static final String PROPERTY = "isotensor.backend";
  public static final String VARIABLE = "ISOTENSOR_BACKEND";

  private static final String EMBEDDED = "java";
  private static final Set<String> OUR_ENGINES = Set.of(EMBEDDED, "nd4j", "tensorflow", "djl");
  private static final String NAME_ONE =
      "Choose one with -D" + PROPERTY + "=<name> or the variable " + VARIABLE;

  private EngineChoice() {}

  /** Chooses by the property, else by the variable, else by what is on the class path. */
  public static BackendProvider configured(
      Discovery found, @Nullable String property, @Nullable String variable) {
    if (property != null && !property.isBlank()) {
      return named(found, property, "the property " + PROPERTY);
    }
    if (variable != null && !variable.isBlank()) {
      return named(found, variable, "the variable " + VARIABLE);
    }
    if (found.providers().isEmpty()) {
      throw failure(
          "No engine is on the class path",
          found,
          "Add the dependency org.isotensor:backend-java, backend-nd4j, backend-tensorflow or backend-djl");
    }
    // The broken provider may be the one that was meant, and another would be a silent fallback.
    if (!found.failures().isEmpty()) {
      throw failure("No engine was named, and a provider is broken", found, NAME_ONE);
    }
    List<String> others = names(found).stream().filter(name -> !name.equals(EMBEDDED)).toList();
    if (others.size() > 1) {
      throw failure("Several engines are on the class path", found, NAME_ONE);
    }
    return named(found, others.isEmpty() ? EMBEDDED : others.get(0), "the class path");
  }

  /** Chooses by name; {@code source} says where the name came from. */
  public static BackendProvider named(Discovery found, String name, String source) {
    String wanted = Providers.normalize(name);
    List<BackendProvider> matches =
        found.providers().stream().filter(each -> Providers.nameOf(each).equals(wanted)).toList();
    if (matches.size() == 1) {
      return matches.get(0);
    }
    String asked = "\"" + wanted + "\", which " + source + " asks for";
    if (matches.isEmpty()) {
      throw failure(
          "No engine is named " + asked,
          found,
          OUR_ENGINES.contains(wanted)
              ? "Add the dependency org.isotensor:backend-" + wanted
              : "Add its provider's jar, or set -D" + PROPERTY + " to one that was found");
    }
    throw failure(
        "Several providers are named " + asked,
        found,
        "Remove all but one of "
            + matches.stream().map(each -> each.getClass().getName()).toList());
  }

  /** What was found and why each broken provider failed, as sentences. */
  public static String summary(Discovery found) {
    List<String> names = names(found);
    StringBuilder text = new StringBuilder("Found: ");
    text.append(names.isEmpty() ? "none" : String.join(", ", names)).append('.');
    found.failures().forEach(failure -> text.append(" Failed: ").append(failure).append('.'));
    return text.toString();
  }

  private static List<String> names(Discovery found) {
    return found.providers().stream().map(Providers::nameOf).distinct().toList();
  }

  private static BackendException failure(String problem, Discovery found, String remedy) {
    return new BackendException(problem + ". " + summary(found) + " " + remedy + ".");
  }
}

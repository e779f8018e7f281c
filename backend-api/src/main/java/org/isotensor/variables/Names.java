package org.isotensor.variables;

import java.util.Objects;
import org.isotensor.MemoryLimitException;

/** Paths: segments joined by slashes. */
final class Names {
  private Names() {}

  static String notEmpty(String op, String argument, String name) {
    if (Objects.requireNonNull(name, () -> op + ": " + argument + " is null").isEmpty()) {
      throw new IllegalArgumentException(op + ": " + argument + " is empty");
    }
    return name;
  }

  /** Appends one or more segments to a path, which is empty at the root. */
  static String join(String op, String path, String name) {
    if (notEmpty(op, "name", name).startsWith("/") || name.endsWith("/") || name.contains("//")) {
      throw new IllegalArgumentException(
          op + ": name is \"" + name + "\", expected no empty segment between slashes");
    }
    return path.isEmpty() ? name : path + "/" + name;
  }

  /** Runs steps that concern one variable, and adds its path to their refusals. */
  static void about(String op, String path, Runnable steps) {
    try {
      steps.run();
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(op + ": \"" + path + "\": " + e.getMessage(), e);
    } catch (MemoryLimitException e) {
      throw new MemoryLimitException(op + ": \"" + path + "\": " + e.getMessage(), e);
    }
  }

  /** Whether a path begins with the whole segments of {@code scope}, which may end in a slash. */
  static boolean isUnder(String path, String scope) {
    return path.startsWith(scope)
        && (scope.isEmpty()
            || scope.endsWith("/")
            || path.length() == scope.length()
            || path.charAt(scope.length()) == '/');
  }
}

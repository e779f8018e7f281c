package org.isotensor.variables;

import java.util.Objects;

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

  /** Whether a path begins with the whole segments of {@code scope}, which may end in a slash. */
  static boolean isUnder(String path, String scope) {
    return path.startsWith(scope)
        && (scope.isEmpty()
            || scope.endsWith("/")
            || path.length() == scope.length()
            || path.charAt(scope.length()) == '/');
  }
}

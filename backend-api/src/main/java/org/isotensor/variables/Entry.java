package org.isotensor.variables;

import java.util.ArrayList;
import org.isotensor.Backend;
import org.isotensor.init.Initializer;
import java.util.LinkedHashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.isotensor.Scope;
import org.isotensor.random.Seed;
import java.util.Set;
import org.isotensor.Variable;

/** What a store knows about one variable. Used under the store's lock. */
final class Entry {
  final Variable variable;

  /** The first path gives the seed; the others are ties. */
  final List<String> paths = new ArrayList<>(1);

  final Set<String> collections = new LinkedHashSet<>();
  final @Nullable Initializer initializer;

  Entry(Variable variable, String path, @Nullable Initializer initializer) {
    this.variable = variable;
    this.initializer = initializer;
    paths.add(path);
  }

  boolean isUnder(String scope) {
    return paths.stream().anyMatch(path -> Names.isUnder(path, scope));
  }

  @SuppressWarnings("try") // The scope is there only to close what the initializer made.
  void initialize(Seed root) {
    if (initializer != null) {
      Backend backend = variable.backend();
      try (Scope scope = backend.scope()) {
        variable.assign(initializer.create(backend, variable.shape(), variable.dtype(), root.fold(paths.get(0))));
      }
    }
  }
}

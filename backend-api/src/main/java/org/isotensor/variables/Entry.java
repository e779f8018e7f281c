package org.isotensor.variables;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.isotensor.Backend;
import org.isotensor.Scope;
import org.isotensor.Variable;
import org.isotensor.init.Initializer;
import org.isotensor.random.Seed;
import org.jspecify.annotations.Nullable;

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

  void initialize(Seed root) {
    if (initializer != null) {
      Backend backend = variable.backend();
      try (Scope scope = backend.scope()) {
        variable.assign(
            initializer.create(
                backend, variable.shape(), variable.dtype(), root.fold(paths.get(0))));
      }
    }
  }
}

package org.isotensor.weights;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.isotensor.DType;
import org.isotensor.Scope;
import org.isotensor.Variable;
import org.isotensor.variables.VariableStore;
import org.isotensor.weights.internal.format.Manifest;
import org.isotensor.weights.internal.io.Messages;
import org.isotensor.weights.internal.model.Contents;

/** One restore: compares on construction, and changes the store only in {@link #apply}. */
final class Restoration {
  private final VariableStore store;
  private final Weights weights;
  private final Manifest manifest;
  private final RestoreOptions options;

  private final List<String> matched = new ArrayList<>();
  private final List<String> missing = new ArrayList<>();
  private final List<String> extra = new ArrayList<>();
  private final Map<String, String> mismatched = new LinkedHashMap<>();

  /** Where each variable gets its value, and the first variable that each tensor goes to. */
  private final Map<Variable, Manifest.Slot> sources = new LinkedHashMap<>();

  private final Map<String, Variable> targets = new HashMap<>();

  Restoration(VariableStore store, Weights weights, Manifest manifest, RestoreOptions options) {
    this.store = requireNonNull(store, "restore: store is null");
    this.weights = weights;
    this.manifest = manifest;
    this.options = requireNonNull(options, "restore: options is null");
    manifest
        .slots()
        .forEach(
            (path, slot) -> {
              if (options.filter.test(path)) {
                store
                    .find(path)
                    .ifPresentOrElse(
                        variable -> compare(path, slot, variable), () -> noteExtra(path, slot));
              }
            });
    weights
        .omissions()
        .forEach(
            (path, omission) -> {
              if (omission.declared() && options.filter.test(path)) {
                noteUnloadable(path, omission.reason());
              }
            });
    store.paths().stream()
        .filter(options.filter)
        .filter(path -> !sources.containsKey(store.get(path)) && !mismatched.containsKey(path))
        .forEach(missing::add);
  }

  RestoreReport report() {
    return new RestoreReport(matched, missing, extra, mismatched, manifest.strings());
  }

  @SuppressWarnings("try") // The scope is there only to close the loaded values.
  RestoreReport apply() {
    refuseDifferences();
    List<String> created = options.extra == RestoreOptions.Policy.CREATE ? extra : List.of();
    try (Scope scope = store.backend().scope()) {
      Map<String, Loaded> values = new HashMap<>();
      Stream.concat(matched.stream(), created.stream())
          .forEach(path -> values.computeIfAbsent(slot(path).tensor(), name -> load(slot(path))));
      // Of the changes, this is the only one that may be refused, so it goes first.
      if (options.missing == RestoreOptions.Policy.CREATE) {
        store.initialize(missing.stream().map(store::get).toList());
      }
      sources.forEach(
          (variable, slot) -> {
            requireNonNull(values.get(slot.tensor())).assignTo(variable);
            if (!options.valuesOnly) {
              describe(variable, slot);
            }
          });
      created.forEach(path -> create(path, requireNonNull(values.get(slot(path).tensor()))));
    }
    return report();
  }

  private Loaded load(Manifest.Slot slot) {
    String name = slot.tensor();
    Variable target = targets.get(name);
    DType dtype = target != null ? target.dtype() : savedDType(weights.entry(name)).orElseThrow();
    return Loaded.of(weights, slot.sharing(), weights.load(name, store.backend(), dtype), target);
  }

  /** Returns the dtype of a variable that is created for a tensor. */
  private Optional<DType> savedDType(WeightsEntry entry) {
    return entry.dtype(manifest.narrow());
  }

  private boolean fits(WeightsEntry entry, Variable variable) {
    return entry.shape().equals(variable.shape())
        && (manifest.narrow()
            ? savedDType(entry).equals(Optional.of(variable.dtype()))
            : entry.canLoadAs(variable.dtype()));
  }

  private void compare(String path, Manifest.Slot slot, Variable variable) {
    WeightsEntry entry = weights.entry(slot.tensor());
    Manifest.Slot source = sources.computeIfAbsent(variable, first -> slot);
    Variable target = targets.computeIfAbsent(slot.tensor(), first -> variable);
    if (!fits(entry, variable)) {
      mismatched.put(
          path,
          variable.dtype()
              + " "
              + variable.shape()
              + " in the store, "
              + entry.storedType()
              + " "
              + entry.shape()
              + " in the file");
    } else if (!source.equals(slot)) {
      mismatched.put(
          path,
          "tied to " + Messages.quote(source.tensor()) + " in the store, but not in the file");
    } else if (!target.equals(variable)
        && (!options.valuesOnly || target.dtype() != variable.dtype())) {
      mismatched.put(
          path,
          "tied to "
              + Messages.quote(store.pathsOf(target).get(0))
              + " in the file, but not in the store");
    } else {
      matched.add(path);
    }
  }

  private void noteExtra(String path, Manifest.Slot slot) {
    extra.add(path);
    WeightsEntry entry = weights.entry(slot.tensor());
    if (options.extra != RestoreOptions.Policy.CREATE) {
      return;
    }
    if (path.isEmpty()) {
      mismatched.put(path, "a path cannot be empty");
    } else if (savedDType(entry).filter(store.backend().dtypes()::contains).isEmpty()) {
      mismatched.put(
          path,
          entry.storedType()
              + " in the file, which the engine "
              + store.backend().name()
              + " does not hold");
    } else if (!slot.sharing().suits(savedDType(entry).orElseThrow())) {
      mismatched.put(
          path,
          entry.storedType()
              + " in the file, which cannot have its aggregation "
              + slot.sharing().aggregation());
    }
  }

  private void noteUnloadable(String path, String reason) {
    boolean inStore = store.find(path).isPresent();
    if (!inStore) {
      extra.add(path);
    }
    if (inStore || options.extra == RestoreOptions.Policy.CREATE) {
      mismatched.put(path, "in the file, " + reason);
    }
  }

  private String quoteMissing(String path) {
    Contents.Omission omission = weights.omissions().get(path);
    return Messages.quote(path) + (omission == null ? "" : " (" + omission.reason() + ")");
  }

  private void refuseDifferences() {
    List<String> problems = new ArrayList<>();
    if (options.missing == RestoreOptions.Policy.FAIL && !missing.isEmpty()) {
      problems.add(
          "missing from the file: "
              + Messages.list(missing.stream().map(this::quoteMissing).toList()));
    }
    if (options.extra == RestoreOptions.Policy.FAIL && !extra.isEmpty()) {
      problems.add("extra in the file: " + Messages.names(extra));
    }
    if (!mismatched.isEmpty()) {
      problems.add(
          "mismatched: "
              + Messages.list(
                  mismatched.entrySet().stream()
                      .map(entry -> Messages.quote(entry.getKey()) + " (" + entry.getValue() + ")")
                      .toList()));
    }
    if (!problems.isEmpty()) {
      throw new WeightsException(
          weights.path(), "nothing was restored; " + String.join("; ", problems));
    }
  }

  private void create(String path, Loaded loaded) {
    Manifest.Slot slot = slot(path);
    Variable tied = targets.get(slot.tensor());
    if (tied != null) {
      store.add(path, tied);
    } else {
      Variable variable = store.add(path, loaded.newVariable(path));
      targets.put(slot.tensor(), variable);
      describe(variable, slot);
    }
  }

  private void describe(Variable variable, Manifest.Slot slot) {
    if (slot.trainable() != null) {
      variable.setTrainable(slot.trainable() && variable.dtype().isFloat());
    }
    slot.collections().forEach(name -> store.addToCollection(name, variable));
  }

  private Manifest.Slot slot(String path) {
    return requireNonNull(manifest.slots().get(path));
  }
}

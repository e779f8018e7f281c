package org.isotensor.weights;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.isotensor.Scope;
import org.isotensor.variables.VariableStore;
import org.isotensor.weights.internal.format.Manifest;
import org.isotensor.weights.internal.io.Messages;

/**
 * Saves a {@link VariableStore} as one safetensors file, and restores it on any engine, with its
 * trainable flags, collections, ties, creation order and what concerns replicas. A file that is bad
 * or does not match its checksums, a failed write and a checkpoint that does not fit are each a
 * {@link WeightsException}.
 */
public final class Checkpoints {
  private Checkpoints() {}

  /** As {@link #save(VariableStore, Path, Map)}, without strings. */
  public static void save(VariableStore store, Path path) {
    save(store, path, Map.of());
  }

  /**
   * Saves the values that the variables have when the call starts. The save is atomic and synced: a
   * kill or a full disk leaves the previous file whole.
   *
   * @param strings the caller's own, such as a step or a seed; no key may start with {@code
   *     isotensor.}
   * @throws IllegalStateException if a variable has no value
   */
  @SuppressWarnings("try") // The scope is there only to close the values.
  public static void save(VariableStore store, Path path, Map<String, String> strings) {
    requireNonNull(store, "save: store is null");
    Map<String, String> own = Saving.copy("strings", strings);
    for (String key : own.keySet()) {
      if (key.startsWith(Manifest.RESERVED)) {
        throw new IllegalArgumentException(
            "save: strings has the key "
                + Messages.quote(key)
                + ", expected none that starts with '"
                + Manifest.RESERVED
                + "'");
      }
    }
    try (Scope scope = store.backend().scope()) {
      Saving.save(path, () -> Capture.encode(store, own));
    }
  }

  /** Restores a store that has exactly the checkpoint's paths. */
  public static RestoreReport restore(VariableStore store, Path path) {
    return restore(store, path, RestoreOptions.defaults());
  }

  /**
   * Restores a store, or leaves it as it was: every name, shape and dtype is checked, and every
   * value loaded, before the first variable changes. The variables of a {@link
   * VariableStore#deferred deferred} store are thus allocated once, while those that have values
   * briefly need room for two. No other thread may add to the store meanwhile.
   *
   * @param path a checkpoint, or any file that {@link Weights} reads. A narrow tensor of such a
   *     file goes to a variable of its stored dtype or of the widened one.
   */
  public static RestoreReport restore(VariableStore store, Path path, RestoreOptions options) {
    try (Weights weights = Weights.open(path)) {
      return new Restoration(store, weights, manifest(weights), options).apply();
    }
  }

  /**
   * Compares a store with a file as {@link #restore} would, but changes nothing and refuses no
   * difference.
   */
  public static RestoreReport compare(VariableStore store, Path path, RestoreOptions options) {
    try (Weights weights = Weights.open(path)) {
      return new Restoration(store, weights, manifest(weights), options).report();
    }
  }

  /** Returns the strings that were saved with a checkpoint, without loading a tensor. */
  public static Map<String, String> strings(Path path) {
    try (Weights weights = Weights.open(path)) {
      return manifest(weights).strings();
    }
  }

  private static Manifest manifest(Weights weights) {
    try {
      return Manifest.read(
          weights.metadata(), weights.entries().stream().map(WeightsEntry::name).toList());
    } catch (IOException e) {
      throw new WeightsException(weights.path(), e);
    }
  }
}

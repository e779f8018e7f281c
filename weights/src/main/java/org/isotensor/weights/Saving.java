package org.isotensor.weights;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.isotensor.weights.internal.io.AtomicFile;
import org.isotensor.weights.internal.io.ByteSource;
import org.isotensor.weights.internal.io.FormatException;
import org.isotensor.weights.internal.io.Messages;

/** The one way in which this package writes a file. */
final class Saving {
  /** Checks what is to be saved, before the disk is touched. */
  @FunctionalInterface
  interface Encoder {
    ByteSource encode() throws IOException;
  }

  private Saving() {}

  static void save(Path path, Encoder encoder) {
    requireNonNull(path, "save: path is null");
    try {
      AtomicFile.write(path, encoder.encode());
    } catch (IOException e) {
      throw new WeightsException(path, FormatException.in("cannot save", e));
    }
  }

  /** Returns a copy in the same order, which has no nulls. */
  static <V> Map<String, V> copy(String argument, Map<String, ? extends V> map) {
    Map<String, V> copy = new LinkedHashMap<>();
    requireNonNull(map, () -> "save: " + argument + " is null")
        .forEach(
            (key, value) ->
                copy.put(
                    requireNonNull(key, () -> "save: " + argument + " has a null key"),
                    requireNonNull(
                        value,
                        () -> "save: " + argument + " has null for " + Messages.quote(key))));
    return copy;
  }
}

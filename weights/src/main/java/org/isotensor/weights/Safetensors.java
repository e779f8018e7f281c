package org.isotensor.weights;

import java.nio.file.Path;
import java.util.Map;
import org.isotensor.Tensor;
import org.isotensor.weights.internal.format.SafetensorsFile;
import org.isotensor.weights.internal.format.ShardIndex;

/**
 * Writes safetensors files, which {@link Weights#open} and Python's safetensors read. Each save is
 * atomic and synced: one that fails, with a {@link WeightsException}, or is killed leaves the
 * previous file whole.
 */
public final class Safetensors {
  private Safetensors() {}

  /** Saves tensors under their names. They stream from the engine, without a copy on the heap. */
  public static void save(Path path, Map<String, ? extends Tensor> tensors) {
    save(path, tensors, Map.of());
  }

  /** As {@link #save(Path, Map)}, with strings that {@link Weights#metadata} gives back. */
  public static void save(
      Path path, Map<String, ? extends Tensor> tensors, Map<String, String> metadata) {
    Saving.save(
        path,
        () ->
            SafetensorsFile.encode(
                Saving.copy("tensors", tensors), Saving.copy("metadata", metadata)));
  }

  /**
   * Saves the index through which {@link Weights#open} reads several safetensors files as one. By
   * custom its name ends in {@code .safetensors.index.json}.
   *
   * @param files for each tensor's name, the file that holds it, relative to the index's folder
   * @throws WeightsException if a file is missing, is outside that folder or lacks its tensor
   */
  public static void saveIndex(Path path, Map<String, String> files) {
    Saving.save(path, () -> ShardIndex.encode(path, Saving.copy("files", files)));
  }
}

package org.isotensor.examples.llama;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.isotensor.Backend;
import org.isotensor.Scope;
import org.isotensor.Tensor;
import org.isotensor.weights.ReadOptions;
import org.isotensor.weights.Safetensors;
import org.isotensor.weights.Weights;
import org.isotensor.weights.WeightsEntry;

/** A folder that {@code save_pretrained} wrote. */
record ModelFiles(Path folder) {
  private static final String CONFIG = "config.json";
  private static final String INDEX = "model.safetensors.index.json";
  private static final String UNSHARDED = "model.safetensors";

  Config config() throws IOException {
    return Config.read(folder.resolve(CONFIG));
  }

  /** Returns the file through which all weights are read. */
  Path weights() {
    return folder.resolve(isSharded() ? INDEX : UNSHARDED);
  }

  /**
   * Writes the same files to a new or empty folder, with the values of these tensors. Those that
   * the model does not use, and so has not loaded, come from this folder.
   */
  void saveTo(Path target, Map<String, Tensor> tensors, Backend k) throws IOException {
    Set<String> shards = shards();
    try (Stream<Path> files = Files.list(Files.createDirectories(target))) {
      if (files.findAny().isPresent()) {
        throw new IllegalArgumentException("cannot save to " + target + ", which is not empty");
      }
    }
    for (String shard : shards) {
      Files.createDirectories(target.resolve(shard).getParent());
      saveShard(folder.resolve(shard), target.resolve(shard), tensors, k);
    }
    if (isSharded()) {
      Files.copy(folder.resolve(INDEX), target.resolve(INDEX));
    }
    // Last, so that a save that fails leaves nothing that loads as a model.
    Files.copy(folder.resolve(CONFIG), target.resolve(CONFIG));
  }

  private static void saveShard(Path from, Path to, Map<String, Tensor> loaded, Backend k) {
    try (Weights file = Weights.open(from, ReadOptions.defaults().withNarrowDTypes(true));
        Scope unused = k.scope()) {
      Map<String, Tensor> tensors = new LinkedHashMap<>();
      for (WeightsEntry entry : file.entries()) {
        String name = entry.name();
        Tensor tensor = loaded.containsKey(name) ? loaded.get(name) : file.load(name, k);
        if (!tensor.dtype().toString().equals(entry.storedType())) {
          throw new IllegalArgumentException(
              "%s: cannot save %s as the %s that it was, because it is held as %s"
                  .formatted(from, name, entry.storedType(), tensor.dtype()));
        }
        tensors.put(name, tensor);
      }
      Safetensors.save(to, tensors, file.metadata());
    }
  }

  private Set<String> shards() throws IOException {
    if (!isSharded()) {
      return Set.of(UNSHARDED);
    }
    // This refuses an index whose names lead out of the folder, as they would out of the target.
    Weights.open(weights()).close();
    return new Settings(weights()).allUnder("weight_map");
  }

  private boolean isSharded() {
    return Files.exists(folder.resolve(INDEX));
  }
}

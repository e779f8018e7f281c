package org.isotensor.weights;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import org.isotensor.Backend;
import org.isotensor.Tensor;
import org.isotensor.weights.internal.format.NpyFile;

/** Saves and loads one tensor in NumPy's .npy format. */
public final class Npy {
  private Npy() {}

  /**
   * Saves a tensor, as atomically as {@link Safetensors} does, for {@code numpy.load}.
   *
   * @throws WeightsException if it is of {@code BFLOAT16}, which the format lacks
   */
  public static void save(Path path, Tensor tensor) {
    requireNonNull(tensor, "save: tensor is null");
    Saving.save(path, () -> NpyFile.encode(tensor));
  }

  /**
   * Loads the array of a .npy file, as {@link Weights#load} does.
   *
   * @throws WeightsException if the file is bad, or of another format
   */
  public static Tensor load(Path path, Backend backend) {
    return load(path, backend, ReadOptions.defaults());
  }

  /** As {@link #load(Path, Backend)}, with other options. */
  public static Tensor load(Path path, Backend backend, ReadOptions options) {
    try (Weights weights = Weights.open(path, options)) {
      if (weights.format() != Format.NPY) {
        throw new WeightsException(
            path, "its format is " + weights.format() + ", expected NPY; use Weights.open");
      }
      return weights.load(NpyFile.NAME, backend);
    }
  }
}

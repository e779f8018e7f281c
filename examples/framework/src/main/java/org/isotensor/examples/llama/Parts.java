package org.isotensor.examples.llama;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.QuantizedWeights;
import org.isotensor.Scope;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.weights.ReadOptions;
import org.isotensor.weights.Weights;
import org.isotensor.weights.WeightsEntry;

/**
 * The weights of a model's parts, such as {@code lm_head}, in any {@link Precision}. No use of a
 * matrix widens more of it than the rows that are asked for.
 */
final class Parts {
  private final Map<String, Tensor> tensors = new HashMap<>();

  /** For each matrix that is quantized, the scales of its rows. */
  private final Map<String, Tensor> scales = new HashMap<>();

  /** Loads the parts into the current scope. */
  Parts(Path path, Map<String, Shape> shapes, Precision precision, Backend k) {
    ReadOptions options = ReadOptions.defaults().withNarrowDTypes(precision != Precision.WIDENED);
    try (Weights file = Weights.open(path, options);
        Scope scope = k.scope()) {
      shapes.forEach((part, shape) -> check(path, file.entry(name(part)), shape));
      for (String part : shapes.keySet()) {
        add(name(part), file.load(name(part), k), precision);
      }
      tensors.values().forEach(scope::keep);
      scales.values().forEach(scope::keep);
    }
  }

  /** Returns each tensor by its name in the files. */
  Map<String, Tensor> tensors() {
    return Map.copyOf(tensors);
  }

  /** Returns the dtype of the values that a part gives: float32, unless it holds float64. */
  DType activations(String part) {
    return tensor(part).dtype() == DType.FLOAT64 ? DType.FLOAT64 : DType.FLOAT32;
  }

  Tensor linear(Tensor x, String part) {
    Tensor scale = scales.get(name(part));
    return scale == null
        ? x.linear(tensor(part))
        : x.linear(new QuantizedWeights(tensor(part), scale));
  }

  Tensor rows(String part, Tensor indices) {
    Tensor rows = tensor(part).gather(indices, 0).cast(activations(part));
    Tensor scale = scales.get(name(part));
    return scale == null ? rows : rows.mul(scale.gather(indices, 0).reshape(-1, 1));
  }

  Tensor rmsNorm(Tensor x, String part, double epsilon) {
    return x.rmsNorm(tensor(part).cast(x.dtype()), epsilon);
  }

  private void add(String name, Tensor loaded, Precision precision) {
    if (precision != Precision.INT8 || loaded.shape().rank() != 2) {
      tensors.put(name, loaded);
      return;
    }
    try (loaded) {
      QuantizedWeights quantized = QuantizedWeights.quantize(loaded);
      tensors.put(name, quantized.values());
      scales.put(name, quantized.scales());
    }
  }

  private Tensor tensor(String part) {
    return requireNonNull(tensors.get(name(part)));
  }

  private static void check(Path path, WeightsEntry entry, Shape shape) {
    if (!entry.shape().equals(shape)) {
      throw new IllegalArgumentException(
          "%s: %s is %s, expected %s by config.json"
              .formatted(path, entry.name(), entry.shape(), shape));
    }
    if (entry.dtype().filter(DType::isFloat).isEmpty()) {
      throw new IllegalArgumentException(
          "%s: %s holds %s, expected floats".formatted(path, entry.name(), entry.storedType()));
    }
  }

  private static String name(String part) {
    return part + ".weight";
  }
}

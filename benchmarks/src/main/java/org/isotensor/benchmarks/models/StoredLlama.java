package org.isotensor.benchmarks.models;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.isotensor.Backend;
import org.isotensor.Backends;
import org.isotensor.DType;
import org.isotensor.QuantizedWeights;
import org.isotensor.Tensor;
import org.isotensor.benchmarks.models.IsotensorDecoder.Parameter;
import org.isotensor.weights.ReadOptions;
import org.isotensor.weights.Safetensors;
import org.isotensor.weights.Weights;

/**
 * The decoder, with matrices of one dtype that it has loaded from a safetensors file. Its norms and
 * its cache are float32.
 */
public final class StoredLlama implements Run {
  private static final String SCALES = ".scales";

  private final Backend k;
  private final Map<String, Initial> caches = new HashMap<>();
  private final Map<String, Tensor> loaded = new HashMap<>();
  private final Run decoder;
  private final long modelBytes;
  private final long loadingPeak;
  private final long cacheBytes;

  /** The backend must be new, so that its peak is this model's. {@code INT8} is quantized. */
  public StoredLlama(Backend k, DType dtype) throws IOException {
    this.k = k;
    Path file = Files.createTempFile("decoder", ".safetensors");
    Llama<String> names;
    try {
      names = save(file, dtype);
      try (Weights weights = Weights.open(file, ReadOptions.defaults().withNarrowDTypes(true))) {
        weights.entries().forEach(entry -> loaded.put(entry.name(), weights.load(entry.name(), k)));
      }
    } finally {
      Files.delete(file);
    }
    modelBytes = k.liveBytes();
    loadingPeak = k.peakBytes();
    decoder = new IsotensorDecoder(k, names.map(this::parameter));
    cacheBytes = k.liveBytes() - modelBytes;
  }

  @Override
  public float[] step() {
    return decoder.step();
  }

  /** Returns the live bytes of the loaded weights. */
  public long modelBytes() {
    return modelBytes;
  }

  /** Returns the most live bytes while they were loaded. */
  public long loadingPeak() {
    return loadingPeak;
  }

  /** Returns the most live bytes so far, beside the cache. */
  public long peak() {
    return k.peakBytes() - cacheBytes;
  }

  private Llama<String> save(Path file, DType dtype) {
    try (Backend scratch = Backends.open("java")) {
      Map<String, Tensor> tensors = new HashMap<>();
      Llama<String> names = Llama.create(initial -> add(initial, scratch, dtype, tensors));
      Safetensors.save(file, tensors);
      return names;
    }
  }

  /** Returns the name that it has made up. */
  private String add(Initial initial, Backend scratch, DType dtype, Map<String, Tensor> tensors) {
    String name = "tensor" + (tensors.size() + caches.size());
    int rank = initial.shape().rank();
    if (rank == 3) {
      caches.put(name, initial);
      return name;
    }
    try (Tensor wide = scratch.tensor(initial.values(), initial.shape())) {
      if (rank == 2 && dtype == DType.INT8) {
        QuantizedWeights quantized = QuantizedWeights.quantize(wide);
        tensors.put(name, quantized.values());
        tensors.put(name + SCALES, quantized.scales());
      } else {
        tensors.put(name, wide.cast(rank == 2 ? dtype : DType.FLOAT32));
      }
    }
    return name;
  }

  private Parameter parameter(String name) {
    Initial cache = caches.remove(name);
    return cache != null
        ? Parameter.of(k, cache)
        : new Parameter(
            k.createVariable(Objects.requireNonNull(loaded.get(name))), loaded.get(name + SCALES));
  }
}

package org.isotensor.weights;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Tensor;
import org.isotensor.weights.internal.format.GraphDefReader;
import org.isotensor.weights.internal.format.NpyFile;
import org.isotensor.weights.internal.format.NpzReader;
import org.isotensor.weights.internal.format.OnnxReader;
import org.isotensor.weights.internal.format.SafetensorsFile;
import org.isotensor.weights.internal.format.ShardIndex;
import org.isotensor.weights.internal.format.Sniffer;
import org.isotensor.weights.internal.io.DataFile;
import org.isotensor.weights.internal.io.FormatException;
import org.isotensor.weights.internal.io.Limits;
import org.isotensor.weights.internal.io.Messages;
import org.isotensor.weights.internal.model.Contents;
import org.isotensor.weights.internal.model.Dataflow;
import org.isotensor.weights.internal.model.Numbers;
import org.isotensor.weights.internal.model.StoredTensor;
import org.jspecify.annotations.Nullable;

/**
 * The tensors of a GraphDef, ONNX, safetensors, .npy or .npz file, to be loaded on any engine.
 *
 * <pre>{@code
 * try (Weights weights = Weights.open(path)) {
 *   Tensor kernel = weights.load("conv1.weight", k);
 * }
 * }</pre>
 *
 * <p>It is safe to share between threads, and an interrupt fails only the load of the thread that
 * gets it. Whatever is wrong with the file, or missing from it, is a {@link WeightsException};
 * loading after {@link #close} is an {@link IllegalStateException}.
 */
public final class Weights implements AutoCloseable {
  private final DataFile file;
  private final Format format;
  private final Contents contents;
  private final ReadOptions options;
  private final Map<String, WeightsEntry> entries = new LinkedHashMap<>();
  private final @Nullable Graph graph;
  private volatile boolean closed;

  private Weights(DataFile file, Format format, Contents contents, ReadOptions options) {
    this.file = file;
    this.format = format;
    this.contents = contents;
    this.options = options;
    contents
        .tensors()
        .forEach(
            (name, tensor) ->
                entries.put(name, new WeightsEntry(name, tensor, options.narrowDTypes)));
    Dataflow dataflow = contents.graph();
    graph = dataflow == null ? null : new Graph(this, file.path(), dataflow);
  }

  /** Opens a file, whose format is recognized by its content, and lists its tensors. */
  public static Weights open(Path path) {
    return open(path, ReadOptions.defaults());
  }

  /** As {@link #open(Path)}, with other options. */
  public static Weights open(Path path, ReadOptions options) {
    requireNonNull(path, "open: path is null");
    requireNonNull(options, "open: options is null");
    try {
      DataFile file = DataFile.open(path);
      try {
        return read(file, options);
      } catch (IOException | RuntimeException | Error e) {
        file.close();
        throw e;
      }
    } catch (IOException e) {
      throw new WeightsException(path, e);
    } catch (OutOfMemoryError e) {
      // What was parsed so far is garbage by now, so the JVM can go on.
      throw new WeightsException(path, outOfHeap("its graph or header", e));
    }
  }

  /** Returns the file's format. */
  public Format format() {
    return format;
  }

  /** Returns every stored tensor that is not {@link #omitted}, in the file's order. */
  public List<WeightsEntry> entries() {
    return List.copyOf(entries.values());
  }

  /**
   * Returns the model's tensors that {@link #entries} lacks, by name, each with the reason: its
   * rank is above {@link org.isotensor.Shape#MAX_RANK}, a shard holds it but the index does not
   * list it, or it is a variable of a GraphDef that was not frozen. For most files there are none.
   */
  public Map<String, String> omitted() {
    Map<String, String> reasons = new LinkedHashMap<>();
    contents.omitted().forEach((name, omission) -> reasons.put(name, omission.reason()));
    return Collections.unmodifiableMap(reasons);
  }

  /**
   * Returns the tensor with this name, if any. In a graph, the name may have a {@code :0} suffix or
   * lead through Identity nodes; the entry has the constant's own name.
   */
  public Optional<WeightsEntry> find(String name) {
    WeightsEntry entry = entries.get(requireNonNull(name, "name is null"));
    return Optional.ofNullable(
        entry == null && graph != null ? entries.get(graph.origin(name)) : entry);
  }

  /** As {@link #find}, for a tensor that must exist. */
  public WeightsEntry entry(String name) {
    checkNotOmitted(requireNonNull(name, "name is null"));
    return find(name)
        .orElseThrow(
            () ->
                new WeightsException(
                    path(),
                    "no tensor is named "
                        + Messages.quote(name)
                        + "; it holds "
                        + Messages.names(entries.keySet())));
  }

  /**
   * Streams a tensor's values into a backend. Small types widen exactly: floats to {@code FLOAT32},
   * integers of up to 16 bits to {@code INT32}, and larger unsigned ones to {@code INT64}. {@link
   * ReadOptions#withNarrowDTypes} keeps those that are dtypes as stored.
   *
   * @param name as for {@link #find}
   */
  public Tensor load(String name, Backend backend) {
    requireNonNull(backend, "load: backend is null");
    return load(name, backend, entry(name).dtype().orElseThrow(() -> notNumeric(name)));
  }

  /**
   * Returns the values of a string tensor, in row-major order. A byte that is not UTF-8 comes as an
   * escape, such as {@code \xff}.
   */
  public List<String> strings(String name) {
    checkOpen();
    WeightsEntry entry = entry(name);
    try {
      if (!(entry.tensor() instanceof StoredTensor.Strings strings)) {
        throw new FormatException("it holds " + entry.storedType() + ", not strings");
      }
      Limits.check("the number of strings", strings.shape().size(), Limits.STRINGS);
      checkExpansion(strings.bytes(), strings.storedBytes());
      return List.copyOf(strings.values().read());
    } catch (IOException e) {
      throw failure(name, e);
    } catch (OutOfMemoryError e) {
      throw failure(name, outOfHeap("its text", e));
    }
  }

  /** Returns the strings of a safetensors header or shard index, or an ONNX model's properties. */
  public Map<String, String> metadata() {
    return Collections.unmodifiableMap(contents.metadata());
  }

  /** Returns the nodes of a GraphDef or ONNX file. Other formats have none. */
  public Optional<Graph> graph() {
    return Optional.ofNullable(graph);
  }

  /** Closes the file. Loaded tensors stay valid. A second call does nothing. */
  @Override
  public void close() {
    closed = true;
    try (file) {
      contents.close();
    } catch (IOException e) {
      throw new WeightsException(path(), e);
    }
  }

  @Override
  public String toString() {
    return path() + " (" + format + ", " + entries.size() + " tensors)";
  }

  Path path() {
    return file.path();
  }

  Map<String, Contents.Omission> omissions() {
    return contents.omitted();
  }

  /** Gives the reason if a name, taken as by {@link #find}, is that of an omitted tensor. */
  void checkNotOmitted(String name) {
    String stored = graph == null || contents.holds(name) ? name : graph.origin(name);
    Contents.Omission omission = contents.omitted().get(stored);
    if (omission != null) {
      throw failure(stored, new FormatException(omission.reason()));
    }
  }

  /** Loads a tensor in a dtype that it {@link WeightsEntry#canLoadAs can load as}. */
  Tensor load(String name, Backend backend, DType dtype) {
    try {
      return load((Numbers) entry(name).tensor(), backend, dtype);
    } catch (IOException e) {
      throw failure(name, e);
    }
  }

  Tensor load(Numbers numbers, Backend backend, DType dtype) throws IOException {
    checkOpen();
    Limits.check("the number of elements", numbers.shape().size(), Limits.ELEMENTS);
    checkExpansion(numbers.shape().size() * dtype.byteSize(), numbers.storedBytes());
    DType wide = numbers.type().dtype();
    if (dtype != wide && !backend.dtypes().contains(dtype)) {
      throw new FormatException(
          "the engine "
              + backend.name()
              + " does not hold "
              + dtype
              + "; without ReadOptions.withNarrowDTypes it loads as "
              + wide);
    }
    return numbers.load(backend, dtype);
  }

  private WeightsException notNumeric(String name) {
    return failure(
        name,
        new FormatException(
            entry(name).tensor() instanceof StoredTensor.Opaque opaque
                ? opaque.reason()
                : "no engine holds strings; read them with strings(name)"));
  }

  private void checkExpansion(long bytes, long storedBytes) throws FormatException {
    if (bytes > options.maxExpandedBytes() && bytes / Limits.EXPANSION_RATIO > storedBytes) {
      throw new FormatException(
          storedBytes
              + " stored bytes would expand to "
              + bytes
              + ", above the limit of "
              + options.maxExpandedBytes()
              + "; if you trust the file, raise ReadOptions.maxExpandedBytes");
    }
  }

  private void checkOpen() {
    if (closed) {
      throw new IllegalStateException(path() + " is closed");
    }
  }

  private WeightsException failure(String name, IOException cause) {
    return new WeightsException(
        path(), FormatException.in("tensor " + Messages.quote(name), cause));
  }

  private static FormatException outOfHeap(String what, OutOfMemoryError cause) {
    return new FormatException(
        what
            + " does not fit the Java heap of "
            + Runtime.getRuntime().maxMemory()
            + " bytes; raise -Xmx",
        cause);
  }

  private static Weights read(DataFile file, ReadOptions options) throws IOException {
    return switch (Sniffer.kindOf(file)) {
      case GRAPH_DEF ->
          new Weights(file, Format.GRAPH_DEF, GraphDefReader.readBinary(file), options);
      case GRAPH_DEF_TEXT ->
          new Weights(file, Format.GRAPH_DEF, GraphDefReader.readText(file), options);
      case ONNX ->
          new Weights(file, Format.ONNX, OnnxReader.read(file, options.trustedFolders), options);
      case SAFETENSORS ->
          new Weights(file, Format.SAFETENSORS, SafetensorsFile.read(file), options);
      case SAFETENSORS_INDEX ->
          new Weights(
              file, Format.SAFETENSORS, ShardIndex.read(file, options.trustedFolders), options);
      case NPY -> new Weights(file, Format.NPY, NpyFile.read(file), options);
      case NPZ -> new Weights(file, Format.NPZ, NpzReader.read(file), options);
    };
  }
}

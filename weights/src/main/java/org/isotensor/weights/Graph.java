package org.isotensor.weights;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.isotensor.Backend;
import org.isotensor.Tensor;
import org.isotensor.weights.internal.io.FormatException;
import org.isotensor.weights.internal.io.Messages;
import org.isotensor.weights.internal.model.Dataflow;
import org.isotensor.weights.internal.model.Numbers;
import org.isotensor.weights.internal.model.Operation;
import org.isotensor.weights.internal.model.Ranges;
import org.jspecify.annotations.Nullable;

/**
 * The top-level nodes of a GraphDef or ONNX file, for importers. A <em>value</em> is named as in a
 * node's inputs: in a GraphDef by its node, with or without {@code :0}, and in ONNX by an output or
 * initializer. {@link Weights#load} takes the name of any value that stands for a constant.
 */
public final class Graph {
  private final Weights weights;
  private final Path path;
  private final Dataflow dataflow;
  private final List<Node> nodes;
  private final Map<String, Operation> byName = new HashMap<>();

  Graph(Weights weights, Path path, Dataflow dataflow) {
    this.weights = weights;
    this.path = path;
    this.dataflow = dataflow;
    nodes = dataflow.operations().stream().map(this::wrap).toList();
    dataflow.operations().forEach(operation -> byName.putIfAbsent(operation.name(), operation));
  }

  /** Returns the nodes, in the file's order. */
  public List<Node> nodes() {
    return nodes;
  }

  /**
   * Returns the node with this name, or else the one that produces the value with this name.
   *
   * @throws WeightsException if there is neither
   */
  public Node node(String name) {
    Operation named = byName.get(requireNonNull(name, "node: name is null"));
    return named != null
        ? wrap(named)
        : producer(name)
            .orElseThrow(
                () -> new WeightsException(path, "no node is named " + Messages.quote(name)));
  }

  /** Returns the node that produces a value. ONNX initializers and graph inputs have none. */
  public Optional<Node> producer(String value) {
    return Optional.ofNullable(dataflow.producer(requireNonNull(value, "producer: value is null")))
        .map(this::wrap);
  }

  /** Returns the name that a value has before any Identity nodes, without a {@code :0} suffix. */
  public String origin(String value) {
    try {
      return dataflow.origin(requireNonNull(value, "value is null"));
    } catch (FormatException e) {
      throw new WeightsException(path, e);
    }
  }

  /** Returns whether a value stands for a stored tensor, or for a Range of stored tensors. */
  public boolean isConstant(String value) {
    Operation range = range(value);
    return range == null ? isStored(value) : range.inputs().stream().allMatch(this::isStored);
  }

  /** Loads or computes a value that {@link #isConstant is constant}. */
  public Tensor evaluate(String value, Backend backend) {
    return evaluate(value, backend, Map.of());
  }

  /**
   * As {@link #evaluate(String, Backend)}, also for a Range whose inputs are not all constants.
   *
   * @param inputs numbers for the Range's inputs, by the name of the input or of any value that
   *     reaches it through Identity nodes; they take the place of constants too
   * @throws WeightsException if an input has no value, or one that the node's type does not hold
   */
  public Tensor evaluate(String value, Backend backend, Map<String, ? extends Number> inputs) {
    requireNonNull(backend, "evaluate: backend is null");
    Ranges ranges = new Ranges(dataflow, requireNonNull(inputs, "evaluate: inputs is null"));
    Operation range = range(value);
    if (range == null) {
      weights.checkNotOmitted(value);
      Operation other = dataflow.producer(origin(value));
      if (other != null && !isStored(value)) {
        throw new WeightsException(
            path,
            Messages.quote(value) + " comes from " + other + ", expected a constant or a Range");
      }
      return weights.load(value, backend);
    }
    try {
      Numbers values = ranges.evaluate(range);
      return weights.load(values, backend, values.type().dtype());
    } catch (IOException e) {
      throw new WeightsException(path, FormatException.in(range.toString(), e));
    }
  }

  private boolean isStored(String value) {
    return dataflow.constant(origin(value)) != null;
  }

  private @Nullable Operation range(String value) {
    String origin = origin(value);
    Operation producer = dataflow.producer(origin);
    return producer != null && producer.op().equals("Range") && producer.outputs().contains(origin)
        ? producer
        : null;
  }

  private Node wrap(Operation operation) {
    return new Node(path, dataflow.dialect(), operation);
  }
}

package org.isotensor.weights;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.isotensor.weights.internal.format.OnnxReader;
import org.isotensor.weights.internal.io.Messages;
import org.isotensor.weights.internal.model.Attribute;
import org.isotensor.weights.internal.model.Dataflow;
import org.isotensor.weights.internal.model.Operation;
import org.jspecify.annotations.Nullable;

/**
 * A node of a {@link Graph}, with typed access to its attributes. A getter throws a {@link
 * WeightsException} that names the node and the key if the attribute is absent or of another kind.
 */
public final class Node {
  private final Path path;
  private final Dataflow.Dialect dialect;
  private final Operation operation;

  Node(Path path, Dataflow.Dialect dialect, Operation operation) {
    this.path = path;
    this.dialect = dialect;
    this.operation = operation;
  }

  /** Returns the name; for an ONNX node without one, that of its first output. */
  public String name() {
    return operation.name();
  }

  /**
   * Returns the operation, such as {@code Conv2D}, after its ONNX domain if that is not the
   * standard one.
   */
  public String op() {
    return operation.op();
  }

  /** Returns the names of the values that it takes, without control dependencies. */
  public List<String> inputs() {
    return operation.inputs();
  }

  /**
   * Returns the names of the values that it gives. A GraphDef lists only the first: the node's
   * name.
   */
  public List<String> outputs() {
    return operation.outputs();
  }

  /**
   * Returns the keys of the attributes, sorted. Files often leave out those that have their
   * default.
   */
  public Set<String> attributes() {
    return Collections.unmodifiableSet(operation.attributes().keySet());
  }

  /** Returns whether the node has this attribute. */
  public boolean has(String key) {
    return operation.attributes().containsKey(requireNonNull(key, "key is null"));
  }

  /**
   * Returns an attribute's kind: {@code string}, {@code int}, {@code float}, {@code bool}, {@code
   * type}, {@code shape}, a list such as {@code list(int)}, {@code list} for an empty list that
   * every list getter accepts, or a kind without a getter, such as {@code tensor}.
   */
  public String kind(String key) {
    return attribute(key).kind();
  }

  /** Returns a string, decoded as {@link Weights#strings} does. */
  public String getString(String key) {
    return one(key, "string", String.class);
  }

  /** Returns an integer, which both formats store in 64 bits. */
  public long getInt(String key) {
    return one(key, "int", Long.class);
  }

  /** Returns a float. */
  public float getFloat(String key) {
    return one(key, "float", Float.class);
  }

  /** Returns a boolean, which in ONNX is the integer 0 or 1. */
  public boolean getBool(String key) {
    if (dialect == Dataflow.Dialect.TENSORFLOW) {
      return one(key, "bool", Boolean.class);
    }
    long value = getInt(key);
    if (value != 0 && value != 1) {
      throw invalid(key, "is " + value + ", expected 0 or 1");
    }
    return value == 1;
  }

  /**
   * Returns a type under the name that {@link WeightsEntry#storedType} gives it, such as {@code
   * float32}.
   */
  public String getType(String key) {
    return dialect == Dataflow.Dialect.TENSORFLOW
        ? one(key, "type", String.class)
        : OnnxReader.typeName(getInt(key));
  }

  /**
   * Returns a shape's dimensions, with -1 for an unknown one, or nothing if the rank is unknown.
   */
  public Optional<List<Long>> getShape(String key) {
    return dialect == Dataflow.Dialect.TENSORFLOW
        ? one(key, "shape", Attribute.PartialShape.class).dims()
        : Optional.of(getInts(key));
  }

  /** Returns a list of what {@link #getString} gives. */
  public List<String> getStrings(String key) {
    return list(key, "string", String.class);
  }

  /** Returns a list of what {@link #getInt} gives. */
  public List<Long> getInts(String key) {
    return list(key, "int", Long.class);
  }

  /** Returns a list of what {@link #getFloat} gives. */
  public List<Float> getFloats(String key) {
    return list(key, "float", Float.class);
  }

  /** Returns a GraphDef's list of what {@link #getBool} gives. */
  public List<Boolean> getBools(String key) {
    return list(key, "bool", Boolean.class);
  }

  /** Returns a GraphDef's list of what {@link #getType} gives. */
  public List<String> getTypes(String key) {
    return list(key, "type", String.class);
  }

  /** Returns a GraphDef's list of what {@link #getShape} gives. */
  public List<Optional<List<Long>>> getShapes(String key) {
    return list(key, "shape", Attribute.PartialShape.class).stream()
        .map(Attribute.PartialShape::dims)
        .toList();
  }

  /** Returns whether the other is the same node of the same open file. */
  @Override
  @SuppressWarnings("ReferenceEquality") // Two files may hold nodes that look alike.
  public boolean equals(@Nullable Object other) {
    return other instanceof Node node && operation == node.operation;
  }

  @Override
  public int hashCode() {
    return System.identityHashCode(operation);
  }

  @Override
  public String toString() {
    return operation.toString();
  }

  private <T> T one(String key, String kind, Class<T> type) {
    return values(key, kind, type).get(0);
  }

  private <T> List<T> list(String key, String kind, Class<T> type) {
    return kind(key).equals(Attribute.EMPTY_LIST)
        ? List.of()
        : values(key, Attribute.listKind(kind), type);
  }

  private <T> List<T> values(String key, String kind, Class<T> type) {
    Attribute attribute = attribute(key);
    if (!attribute.kind().equals(kind)) {
      throw invalid(key, "is of kind " + attribute.kind() + ", expected " + kind);
    }
    return attribute.values().stream().map(type::cast).toList();
  }

  private Attribute attribute(String key) {
    Attribute attribute = operation.attributes().get(requireNonNull(key, "key is null"));
    if (attribute == null) {
      throw invalid(key, "is absent; the node has " + Messages.names(attributes()));
    }
    return attribute;
  }

  private WeightsException invalid(String key, String problem) {
    return new WeightsException(
        path, operation + ": attribute " + Messages.quote(key) + " " + problem);
  }
}

package org.isotensor.weights.internal.model;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.isotensor.weights.internal.io.FormatException;
import org.isotensor.weights.internal.io.Messages;
import org.jspecify.annotations.Nullable;

/** The top-level graph of a model: which node or constant stands behind the name of a value. */
public final class Dataflow {
  /** The two formats name values, and compute ranges, differently. */
  public enum Dialect {
    TENSORFLOW,
    ONNX
  }

  private static final Pattern PORT = Pattern.compile(":[0-9]{1,9}\\z");

  private final Dialect dialect;
  private final List<Operation> operations;
  private final Map<String, StoredTensor> constants;
  private final Map<String, Operation> producers = new HashMap<>();

  public Dataflow(Dialect dialect, List<Operation> operations, Map<String, StoredTensor> constants)
      throws FormatException {
    this.dialect = dialect;
    this.operations = operations;
    this.constants = constants;
    for (Operation operation : operations) {
      for (String output : operation.outputs()) {
        // ONNX leaves the name of an unused output empty.
        if (!output.isEmpty() && producers.put(output, operation) != null) {
          throw new FormatException("duplicate name: two nodes produce " + Messages.quote(output));
        }
      }
    }
  }

  public Dialect dialect() {
    return dialect;
  }

  public List<Operation> operations() {
    return operations;
  }

  public @Nullable Operation producer(String value) {
    String name = canonical(value);
    return producers.get(dialect == Dialect.ONNX ? name : PORT.matcher(name).replaceFirst(""));
  }

  public @Nullable StoredTensor constant(String value) {
    return constants.get(canonical(value));
  }

  /** Drops a {@code :0} suffix, unless it is part of the name, as in models converted to ONNX. */
  public String canonical(String value) {
    boolean suffixed =
        value.endsWith(":0") && !producers.containsKey(value) && !constants.containsKey(value);
    return suffixed ? value.substring(0, value.length() - 2) : value;
  }

  /**
   * Returns the names that a value has through Identity nodes, from the given one to its origin.
   */
  public List<String> aliases(String value) throws FormatException {
    Set<String> names = new LinkedHashSet<>();
    for (String name = value; name != null; name = forwarded(name)) {
      if (!names.add(canonical(name))) {
        throw new FormatException(
            "the Identity nodes behind " + Messages.quote(value) + " form a cycle");
      }
    }
    return List.copyOf(names);
  }

  public String origin(String value) throws FormatException {
    List<String> aliases = aliases(value);
    return aliases.get(aliases.size() - 1);
  }

  private @Nullable String forwarded(String value) {
    Operation node = producer(value);
    if (node == null || !(node.op().equals("Identity") || node.op().equals("IdentityN"))) {
      return null;
    }
    String name = canonical(value);
    int port =
        producers.containsKey(name)
            ? 0
            : Integer.parseInt(name.substring(name.lastIndexOf(':') + 1));
    return port < node.inputs().size() ? node.inputs().get(port) : null;
  }
}

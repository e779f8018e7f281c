package org.isotensor.weights.internal.model;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.isotensor.weights.internal.io.FormatException;
import org.isotensor.weights.internal.io.Messages;
import org.jspecify.annotations.Nullable;

/** What a file holds, in the file's order. Only its reader changes it. */
public final class Contents implements Closeable {
  private final Map<String, StoredTensor> tensors = new LinkedHashMap<>();
  private final Map<String, Omission> omitted = new LinkedHashMap<>();
  private final Map<String, String> metadata = new LinkedHashMap<>();
  private @Nullable Dataflow graph;
  private @Nullable Closeable resource;

  /**
   * Why a tensor of the model is not among {@link #tensors}.
   *
   * @param declared whether the file gives it as one of its tensors, so that a strict restore has
   *     to account for it
   */
  public record Omission(String reason, boolean declared) {}

  /** Describes one tensor. */
  @FunctionalInterface
  public interface Description {
    StoredTensor get() throws IOException;
  }

  /** Adds a tensor, or omits it if its rank is too high, and names it in any failure. */
  public void add(String name, Description tensor) throws FormatException {
    try {
      if (holds(name)) {
        throw new FormatException("duplicate name");
      }
      tensors.put(name, tensor.get());
    } catch (RankException e) {
      omitted.put(name, new Omission(Messages.describe(e), /* declared= */ true));
    } catch (IOException e) {
      throw FormatException.in("tensor " + Messages.quote(name), e);
    }
  }

  /** Takes over what another file holds under a name. */
  public void copy(String name, Contents other) {
    StoredTensor tensor = other.tensors.get(name);
    if (tensor != null) {
      tensors.put(name, tensor);
    } else {
      omitted.put(name, requireNonNull(other.omitted.get(name)));
    }
  }

  /** Notes a tensor that the file does not give, unless it gives another of that name. */
  public void omit(String name, String reason) {
    if (!holds(name)) {
      omitted.put(name, new Omission(reason, /* declared= */ false));
    }
  }

  public boolean holds(String name) {
    return tensors.containsKey(name) || omitted.containsKey(name);
  }

  public List<String> names() {
    return Stream.concat(tensors.keySet().stream(), omitted.keySet().stream()).toList();
  }

  public Map<String, Omission> omitted() {
    return omitted;
  }

  public Map<String, StoredTensor> tensors() {
    return tensors;
  }

  public Map<String, String> metadata() {
    return metadata;
  }

  public @Nullable Dataflow graph() {
    return graph;
  }

  public void setGraph(Dataflow graph) {
    this.graph = graph;
  }

  /** Takes over something that the tensors read from. */
  public void own(Closeable resource) {
    this.resource = resource;
  }

  @Override
  public void close() throws IOException {
    if (resource != null) {
      resource.close();
    }
  }
}

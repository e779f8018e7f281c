package org.isotensor.weights.internal.model;

import java.io.Closeable;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.isotensor.weights.internal.io.FormatException;
import org.isotensor.weights.internal.io.Messages;
import org.jspecify.annotations.Nullable;

/** What a file holds, in the file's order. Only its reader changes it. */
public final class Contents implements Closeable {
  private final Map<String, StoredTensor> tensors = new LinkedHashMap<>();
  private final Map<String, String> metadata = new LinkedHashMap<>();
  private @Nullable Dataflow graph;
  private @Nullable Closeable resource;

  /** Describes one tensor. */
  @FunctionalInterface
  public interface Description {
    StoredTensor get() throws IOException;
  }

  /** Adds a tensor, and names it in any failure. */
  public void add(String name, Description tensor) throws FormatException {
    try {
      if (tensors.putIfAbsent(name, tensor.get()) != null) {
        throw new FormatException("duplicate name");
      }
    } catch (IOException e) {
      throw FormatException.in("tensor " + Messages.quote(name), e);
    }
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

package org.isotensor.weights;

import com.google.protobuf.ByteString;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.isotensor.Aggregation;
import org.isotensor.ReplicaValue;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.isotensor.variables.VariableStore;
import org.isotensor.weights.internal.format.Manifest;
import org.isotensor.weights.internal.format.SafetensorsFile;
import org.isotensor.weights.internal.format.Sharing;
import org.isotensor.weights.internal.io.ByteSource;
import org.isotensor.weights.internal.io.Messages;
import org.isotensor.weights.internal.model.ElementType;
import org.isotensor.weights.internal.model.Elements;

/** Takes a store's values for one save. Its tensors belong to the caller's scope. */
final class Capture {
  /**
   * Replicas' own values go into the header, where the first release skips them, up to so many
   * bytes in all. The header has a limit and is held on the heap, so the rest become tensors.
   */
  private static final int OWN_BYTES_IN_HEADER = 16 << 20;

  private final VariableStore store;
  private final List<String> paths;
  private final Map<String, Tensor> tensors = new LinkedHashMap<>();
  private long roomInHeader = OWN_BYTES_IN_HEADER;

  private Capture(VariableStore store) {
    this.store = store;
    this.paths = store.paths();
  }

  /** Returns the bytes of a checkpoint. */
  static ByteSource encode(VariableStore store, Map<String, String> strings) throws IOException {
    Capture capture = new Capture(store);
    Map<String, Manifest.Slot> slots = capture.slots();
    boolean narrow =
        capture.tensors.values().stream().map(Tensor::dtype).anyMatch(ElementType::isNarrow);
    return SafetensorsFile.encode(
        capture.tensors, new Manifest(slots, strings, narrow).toMetadata());
  }

  /** Returns what a read gives, or replica 0's value where no read is possible. */
  static Tensor tensorOf(Variable variable, List<ReplicaValue> own) {
    return own.isEmpty() || variable.aggregation() != Aggregation.NONE
        ? variable.value()
        : own.get(0).value();
  }

  private Map<String, Manifest.Slot> slots() throws IOException {
    Map<Variable, Manifest.Slot> byVariable = new HashMap<>();
    Map<String, Manifest.Slot> slots = new LinkedHashMap<>();
    for (String path : paths) {
      Variable variable = store.get(path);
      Manifest.Slot tied = byVariable.get(variable);
      Manifest.Slot slot = tied != null ? tied : take(path, variable);
      byVariable.put(variable, slot);
      slots.put(path, slot);
    }
    return slots;
  }

  private Manifest.Slot take(String path, Variable variable) throws IOException {
    if (!variable.isInitialized()) {
      throw new IllegalStateException(
          "save: "
              + Messages.quote(path)
              + " is not initialized; initialize, restore or assign it first");
    }
    List<ReplicaValue> values = variable.replicaValues();
    tensors.put(path, tensorOf(variable, values));
    List<Sharing.Own> replicas = new ArrayList<>();
    for (ReplicaValue own : values) {
      replicas.add(place(Manifest.RESERVED + "replica_" + replicas.size() + "/" + path, own));
    }
    return new Manifest.Slot(
        path,
        variable.isTrainable(),
        store.collectionsOf(variable),
        new Sharing(variable.synchronization(), variable.aggregation(), replicas));
  }

  private Sharing.Own place(String name, ReplicaValue own) throws IOException {
    long bytes = Elements.byteCount(own.value());
    if (bytes <= roomInHeader) {
      roomInHeader -= bytes;
      List<ByteString> pieces = new ArrayList<>();
      Elements.bytesOf(own.value()).streamTo(piece -> pieces.add(ByteString.copyFrom(piece)));
      return new Sharing.Own(own.weight(), ByteString.copyFrom(pieces), null);
    }
    String free = name;
    while (store.find(free).isPresent() || tensors.containsKey(free)) {
      free += "_";
    }
    tensors.put(free, own.value());
    return new Sharing.Own(own.weight(), null, free);
  }
}

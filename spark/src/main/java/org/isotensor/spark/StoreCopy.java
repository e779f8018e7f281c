package org.isotensor.spark;

import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.isotensor.Backend;
import org.isotensor.internal.replicas.Snapshot;
import org.isotensor.variables.VariableStore;
import org.jspecify.annotations.Nullable;

/** An executor's one copy of a step's store. The last of the tasks that share it frees it. */
final class StoreCopy {
  private record Key(UUID step, Backend backend) {}

  private static final Map<Key, StoreCopy> IN_USE = new HashMap<>();

  private final Key key;
  private final BroadcastStore source;

  /** Guarded by {@link #IN_USE}. */
  private int tasks;

  private @Nullable VariableStore store;
  private @Nullable Snapshot snapshot;

  private StoreCopy(Key key, BroadcastStore source) {
    this.key = key;
    this.source = source;
  }

  /** Counts one more task, which must call {@link #release} once. */
  static StoreCopy acquire(BroadcastStore source, Backend backend) {
    synchronized (IN_USE) {
      StoreCopy copy =
          IN_USE.computeIfAbsent(new Key(source.id(), backend), key -> new StoreCopy(key, source));
      copy.tasks++;
      return copy;
    }
  }

  /** Fetches the values for the first task that asks, while the others wait. */
  synchronized Snapshot snapshot(int replicas) {
    if (store == null) {
      store = source.layout().declareOn(key.backend);
    }
    if (snapshot == null) {
      snapshot = new Snapshot(store, replicas, source.receive(key.backend));
    }
    return snapshot;
  }

  void release() {
    synchronized (IN_USE) {
      if (--tasks > 0) {
        return;
      }
      IN_USE.remove(key);
    }
    free();
  }

  private synchronized void free() {
    if (snapshot != null) {
      snapshot.close();
    }
    if (store != null) {
      store.close();
    }
  }
}

package org.isotensor.internal.replicas;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.isotensor.variables.VariableStore;

/** One step, on the side that owns the store. Nothing changes before {@link #finish}. */
public final class Driver implements AutoCloseable {
  static final String OP = "step";

  private static final Set<VariableStore> STEPPING = ConcurrentHashMap.newKeySet();

  private final Snapshot snapshot;
  private boolean closed;

  private Driver(Snapshot snapshot) {
    this.snapshot = snapshot;
  }

  /** Claims the store, until the result is closed. */
  public static Driver begin(VariableStore store, int count) {
    if (RunningReplica.isAnyOnThisThread()) {
      throw new IllegalStateException(OP + ": called inside a replica, but steps do not nest");
    }
    if (!STEPPING.add(store)) {
      throw new IllegalStateException(
          OP + ": the store is in the middle of another step, and has one at a time");
    }
    try {
      return new Driver(Snapshot.take(store, count));
    } catch (RuntimeException | Error e) {
      STEPPING.remove(store);
      throw e;
    }
  }

  /** Returns what the replicas start from, which is open until this closes. */
  public Snapshot snapshot() {
    return snapshot;
  }

  /** Applies the sum of all replicas, closes that in any case, and returns the batch's loss. */
  public double finish(Partial root) {
    try (root) {
      Root.apply(snapshot, root);
      return root.totals().loss() / root.totals().weight();
    }
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      STEPPING.remove(snapshot.store);
      snapshot.close();
    }
  }
}

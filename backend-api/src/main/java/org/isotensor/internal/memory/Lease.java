package org.isotensor.internal.memory;

import java.lang.ref.PhantomReference;
import java.lang.ref.ReferenceQueue;
import org.jspecify.annotations.Nullable;

/**
 * One tensor's reference to its storage. It outlives the tensor, so that one that is dropped
 * without being closed can still be freed.
 */
public final class Lease extends PhantomReference<Object> {
  final Storage storage;

  // Changed only under the lock of Memory.
  @Nullable Owner owner;
  @Nullable Lease previous;
  @Nullable Lease next;

  /** Also read without the lock: a stale false is harmless, since the storage counts references. */
  boolean ended;

  Lease(Object tensor, Storage storage, ReferenceQueue<Object> dropped) {
    super(tensor, dropped);
    this.storage = storage;
  }

  public boolean isEnded() {
    return ended;
  }

  /**
   * Returns the storage with a further reference for the caller, or null if the lease has ended.
   */
  public @Nullable Storage pin() {
    return !ended && storage.tryRetain() ? storage : null;
  }
}

package org.isotensor.internal.runtime;

import org.isotensor.DType;
import org.isotensor.internal.memory.Storage;
import org.jspecify.annotations.Nullable;

/**
 * Elements that get a handle only when something needs one. All tensors with these elements share
 * it, through a storage that has no handle and no bytes. It is a class because every operation asks
 * for it, and testing for an interface is slow on JDK 17.
 */
abstract class Deferred implements Storage.Books {
  /** The storage behind a widened tensor, and the dtype of its elements. */
  record Narrow(Storage storage, DType dtype) {}

  /** Returns what is behind a storage, if its handle is deferred. */
  static @Nullable Deferred of(Storage storage) {
    return storage.books() instanceof Deferred deferred ? deferred : null;
  }

  /** Returns a storage with the handle, and a reference to it. The caller must hold this. */
  abstract Storage pinSettled(String op);

  /** Returns what this widens, if it does. */
  @Nullable Narrow narrow() {
    return null;
  }

  /** Returns an array of the one element, if this is a scalar operand. */
  @Nullable Object scalar() {
    return null;
  }
}

package org.isotensor.internal.runtime;

import org.isotensor.Placement;
import org.isotensor.internal.memory.Storage;
import org.jspecify.annotations.Nullable;

/**
 * Elements that still lie in another tensor's storage. The view is <i>pending</i> until something
 * needs them in a handle of their own; it then copies them, once, and is <i>settled</i>. All
 * tensors with these elements share it, through a storage that has no handle and no bytes.
 */
interface View {
  /** Returns the view behind a storage, if it is one. */
  static @Nullable View of(Storage storage) {
    return storage.books() instanceof View view ? view : null;
  }

  /** Returns where the elements lie just now, without keeping them there. */
  Place place();

  /** Returns where the copy was made, or null while the view is pending. */
  @Nullable Placement placement();

  /** Returns where the elements lie, with a reference. The caller must hold this view. */
  Place pin();

  /** Returns the view's own storage, with a reference. The caller must hold this view. */
  Storage pinSettled(String op);
}

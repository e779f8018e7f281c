package org.isotensor.internal.runtime;

import org.isotensor.Placement;
import org.jspecify.annotations.Nullable;

/**
 * Elements that still lie in another tensor's storage. The view is <i>pending</i> until something
 * needs them in a handle of their own; it then copies them, once, and is <i>settled</i>.
 */
abstract class View extends Deferred {
  /** Returns where the elements lie just now, without keeping them there. */
  abstract Place place();

  /** Returns where the copy was made, or null while the view is pending. */
  abstract @Nullable Placement placement();

  /** Returns where the elements lie, with a reference. The caller must hold this view. */
  abstract Place pin();
}

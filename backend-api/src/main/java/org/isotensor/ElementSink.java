package org.isotensor;

import java.nio.Buffer;

/** Takes a new tensor's elements piece by piece; see {@link Backend#tensorFrom}. */
public interface ElementSink {
  /**
   * Appends the elements from the buffer's position to its limit, and leaves the position as it is.
   * The buffer's type must match the dtype, as for {@link Backend#tensor(Buffer, Shape)}; for
   * {@code BOOL}, every byte but 0 is true.
   */
  void put(Buffer elements);
}

package org.isotensor.tck.internal.compute;

import org.isotensor.Backend;
import org.isotensor.tck.internal.Context;

/** What a backend holds, by its own count and, where it tells, by its engine's. */
record Holdings(long tensors, long bytes, long allocations) {
  static Holdings of(Context c) {
    Backend k = c.backend();
    return new Holdings(k.liveTensors(), k.liveBytes(), c.liveAllocationsOrZero());
  }
}

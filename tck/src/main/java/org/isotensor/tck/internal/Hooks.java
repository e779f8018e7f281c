package org.isotensor.tck.internal;

import java.util.OptionalLong;
import org.isotensor.spi.Engine;
import org.jspecify.annotations.Nullable;

/** The two ways to see inside an engine; by default, its own diagnostics. */
public interface Hooks {
  /** As {@link Engine#elementAt}. */
  default @Nullable Number elementAt(Engine<Object> engine, Object handle, long[] index) {
    return engine.elementAt(handle, index);
  }

  /** As {@link Engine#liveAllocations}. */
  default OptionalLong liveAllocations(Engine<Object> engine) {
    return engine.liveAllocations();
  }
}

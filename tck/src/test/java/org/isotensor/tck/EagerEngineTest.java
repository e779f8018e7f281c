package org.isotensor.tck;

import org.isotensor.spi.BackendProvider;
import org.junit.jupiter.api.Tag;

/** Every check applies to this engine, and passes. */
@Tag("slow")
class EagerEngineTest extends BackendVerification<HeapEngine.Block> {
  @Override
  protected BackendProvider provider() {
    return new HeapProvider();
  }
}

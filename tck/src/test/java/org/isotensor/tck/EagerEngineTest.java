package org.isotensor.tck;

import org.isotensor.spi.BackendProvider;

/** Every check applies to this engine, and passes. */
class EagerEngineTest extends BackendVerification<HeapEngine.Block> {
  @Override
  protected BackendProvider provider() {
    return new HeapProvider();
  }
}

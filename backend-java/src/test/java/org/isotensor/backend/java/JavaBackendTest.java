package org.isotensor.backend.java;

import org.isotensor.spi.BackendProvider;
import org.isotensor.tck.BackendVerification;

class JavaBackendTest extends BackendVerification<HeapTensor> {
  @Override
  protected BackendProvider provider() {
    return new JavaProvider();
  }
}

package org.isotensor.backend.djl;

import org.isotensor.spi.BackendProvider;
import org.isotensor.tck.BackendVerification;

class DjlVerificationTest extends BackendVerification<DjlTensor> {
  @Override
  protected BackendProvider provider() {
    return new DjlProvider();
  }
}

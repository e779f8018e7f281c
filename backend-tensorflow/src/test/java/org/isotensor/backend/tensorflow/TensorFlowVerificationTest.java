package org.isotensor.backend.tensorflow;

import org.isotensor.spi.BackendProvider;
import org.isotensor.tck.BackendVerification;

class TensorFlowVerificationTest extends BackendVerification<TfTensor> {
  @Override
  protected BackendProvider provider() {
    return new TensorFlowProvider();
  }
}

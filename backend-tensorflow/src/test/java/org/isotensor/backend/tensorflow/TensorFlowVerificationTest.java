package org.isotensor.backend.tensorflow;

import org.isotensor.spi.BackendProvider;
import org.isotensor.tck.BackendVerification;

class TensorFlowVerificationTest extends BackendVerification<TfTensor> {
  @Override
  protected BackendProvider provider() {
    // Otherwise oneDNN would see only the first few of the kit's shapes.
    return new TensorFlowProvider(new OneDnnShapes(Integer.MAX_VALUE));
  }
}

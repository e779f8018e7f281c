package org.isotensor.backend.nd4j;

import org.isotensor.spi.BackendProvider;
import org.isotensor.tck.BackendVerification;

class Nd4jTckTest extends BackendVerification<View> {
  @Override
  protected BackendProvider provider() {
    return new Nd4jProvider();
  }
}

package org.isotensor.backend.nd4j;

import org.isotensor.spi.BackendProvider;
import org.isotensor.tck.BackendVerification;

class Nd4jTckTest extends BackendVerification<View> {
  @Override
  protected BackendProvider provider() {
    // Otherwise ND4J's own kernels would see only the first of the kit's shapes.
    return new Nd4jProvider(new ShapeRecords(Integer.MAX_VALUE));
  }
}

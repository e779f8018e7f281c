package org.isotensor.internal.facade;

import org.isotensor.Backend;
import org.isotensor.Tensor;
import org.isotensor.internal.ops.ContractionOps;
import org.isotensor.internal.runtime.Core;

/** Implements {@link org.isotensor.BackendContraction}. */
interface ContractionCalls extends Backend, Core.Holder {
  @Override
  default Tensor einsum(String equation, Tensor... operands) {
    return ContractionOps.einsum(core(), equation, operands);
  }
}

package org.isotensor.internal.ops;

import org.isotensor.Tensor;

/** Implements {@link org.isotensor.TensorContraction}. */
public interface ContractionOps extends Tensor {}

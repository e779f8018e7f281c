package org.isotensor.internal.ops;

import org.isotensor.Tensor;

/** Implements {@link org.isotensor.TensorScatter}. */
public interface ScatterOps extends Tensor {}

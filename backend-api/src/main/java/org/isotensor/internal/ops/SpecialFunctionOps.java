package org.isotensor.internal.ops;

import org.isotensor.Tensor;

/** Implements {@link org.isotensor.TensorSpecialFunctions}. */
public interface SpecialFunctionOps extends Tensor {}

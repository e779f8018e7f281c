package org.isotensor.internal.ops;

import org.isotensor.Tensor;

/** Implements {@link org.isotensor.TensorBitwise}. */
public interface BitwiseOps extends Tensor {}

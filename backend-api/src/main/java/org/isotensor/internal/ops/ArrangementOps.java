package org.isotensor.internal.ops;

import org.isotensor.Tensor;

/** Implements {@link org.isotensor.TensorArrangement}. */
public interface ArrangementOps extends Tensor {}

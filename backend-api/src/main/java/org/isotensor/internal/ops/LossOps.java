package org.isotensor.internal.ops;

import org.isotensor.Tensor;

/** The losses. */
public interface LossOps extends Tensor {}

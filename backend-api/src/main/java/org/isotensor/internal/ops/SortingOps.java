package org.isotensor.internal.ops;

import org.isotensor.Tensor;

/** Implements {@link org.isotensor.TensorSorting}. */
public interface SortingOps extends Tensor {}

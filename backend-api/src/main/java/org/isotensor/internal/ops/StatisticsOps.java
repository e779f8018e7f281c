package org.isotensor.internal.ops;

import org.isotensor.Tensor;

/** Implements {@link org.isotensor.TensorStatistics}. */
public interface StatisticsOps extends Tensor {}

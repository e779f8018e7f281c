package org.isotensor;

/** The statistics of a {@link Tensor} along its axes. */
public sealed interface TensorStatistics permits Tensor {}

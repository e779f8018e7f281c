package org.isotensor;

/** The losses that a {@link Tensor} of scores can be put to. */
public sealed interface TensorLosses permits Tensor {}

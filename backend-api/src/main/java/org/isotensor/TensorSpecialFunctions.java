package org.isotensor;

/** The gamma and error functions of a {@link Tensor}. */
public sealed interface TensorSpecialFunctions permits Tensor {}

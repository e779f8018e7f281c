package org.isotensor;

/** The products of a {@link Tensor} along axes of the caller's choice. */
public sealed interface TensorContraction permits Tensor {}

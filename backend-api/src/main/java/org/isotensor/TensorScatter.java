package org.isotensor;

/** The operations that read or change single elements of a {@link Tensor}, by their indices. */
public sealed interface TensorScatter permits Tensor {}

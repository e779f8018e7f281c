package org.isotensor;

/** The operations that give the elements of a {@link Tensor} a new arrangement. */
public sealed interface TensorArrangement permits Tensor {}

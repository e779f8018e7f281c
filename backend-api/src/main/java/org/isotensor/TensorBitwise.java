package org.isotensor;

/** The operations on the bits of a {@link Tensor} of integers. */
public sealed interface TensorBitwise permits Tensor {}

package org.isotensor;

/** Attention, for a {@link Tensor} of queries, and rotary positions. */
public sealed interface TensorAttention permits Tensor {}

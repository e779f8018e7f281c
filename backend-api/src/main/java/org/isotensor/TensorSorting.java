package org.isotensor;

/** Sorting and searching a {@link Tensor}, and its distinct values. */
public sealed interface TensorSorting permits Tensor {}

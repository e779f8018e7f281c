package org.isotensor;

/** The random tensors of a {@link Backend} whose parameters are tensors. */
public sealed interface BackendSampling permits Backend {}

package org.isotensor;

/** The regular tensors that a {@link Backend} makes. */
public sealed interface BackendGrids permits Backend {}

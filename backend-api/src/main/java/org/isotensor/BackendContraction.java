package org.isotensor;

/** The products of any number of tensors of a {@link Backend}. */
public sealed interface BackendContraction permits Backend {}

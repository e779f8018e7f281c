package org.isotensor.internal.host;

/** The host kernels that move single elements by their indices. */
public interface HostScatter<H> extends HostFamily<H> {}

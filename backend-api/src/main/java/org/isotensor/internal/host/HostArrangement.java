package org.isotensor.internal.host;

/** The host kernels that arrange elements anew. */
public interface HostArrangement<H> extends HostFamily<H> {}

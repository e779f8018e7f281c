package org.isotensor.internal.host;

/** The host kernels of attention. */
public interface HostAttention<H> extends HostFamily<H> {}

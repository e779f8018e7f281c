package org.isotensor.internal.host;

/** The host kernels of contractions, other than the product of matrices. */
public interface HostContraction<H> extends HostFamily<H> {}

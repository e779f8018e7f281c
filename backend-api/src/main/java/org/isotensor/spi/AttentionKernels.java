package org.isotensor.spi;

/**
 * The {@link Kernels} of attention.
 *
 * @param <H> the engine's type of handle
 */
public sealed interface AttentionKernels<H> permits Kernels {}

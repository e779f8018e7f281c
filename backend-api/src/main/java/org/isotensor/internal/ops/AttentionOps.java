package org.isotensor.internal.ops;

import org.isotensor.Tensor;

/** Attention, and rotary positions. */
public interface AttentionOps extends Tensor {}

package org.isotensor.internal.facade;

import org.isotensor.Backend;
import org.isotensor.internal.runtime.Core;

/** Implements {@link org.isotensor.BackendSampling}. */
interface SamplingCalls extends Backend, Core.Holder {}

package org.isotensor.internal.facade;

import org.isotensor.Backend;
import org.isotensor.internal.runtime.Core;

/** Implements {@link org.isotensor.BackendContraction}. */
interface ContractionCalls extends Backend, Core.Holder {}

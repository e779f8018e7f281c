/**
 * Fused functions. One runs once on an engine that only notes its steps, so the operations' own
 * checks and derivatives apply, and the host then runs those steps as one kernel.
 */
@NullMarked
package org.isotensor.internal.trace;

import org.jspecify.annotations.NullMarked;
